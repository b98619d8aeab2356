package pattern

import "strings"

// cutVariable cuts text around its first %{name} or escape. If it has none, name is empty.
func cutVariable(text string) (before, name, after string) {
	for from := 0; ; {
		at := strings.Index(text[from:], "%{")
		if at < 0 {
			return text, "", ""
		}
		from += at + len("%{")
		rest := text[from:]
		end := span(rest, isNameByte)
		if end == 0 && rest != "" && isEscape(rest[:1]) {
			end = 1
		}
		if end > 0 && strings.HasPrefix(rest[end:], "}") {
			return text[:from-len("%{")], rest[:end], rest[end+1:]
		}
	}
}

func isEscape(name string) bool { return name == "%" || name == "<" || name == "$" }

// cutHole cuts text around its first <any>, shape, placeholder, <set> or </set>. If it has none, hole is empty.
func cutHole(text string) (before, hole, after string) {
	for from := 0; ; from++ {
		at := strings.IndexByte(text[from:], '<')
		if at < 0 {
			return text, "", ""
		}
		from += at
		if hole := leadingHole(text[from:]); hole != "" {
			return text[:from], hole, text[from+len(hole):]
		}
	}
}

// leadingHole is given text that starts with <.
func leadingHole(text string) string {
	for _, word := range [...]string{Any, AnyUUID, AnyHex, AnyTime, AnyToken, AnyID, setOpen, setClose} {
		if strings.HasPrefix(text, word) {
			return word
		}
	}
	colon := 1 + span(text[1:], func(c byte) bool { return isNameByte(c) || c == '-' })
	if colon == 1 || !strings.HasPrefix(text[colon:], ":") {
		return ""
	}
	end := colon + 1 + span(text[colon+1:], isDigit)
	if end == colon+1 || !strings.HasPrefix(text[end:], ">") {
		return ""
	}
	return text[:end+1]
}

// replaceEach replaces every part of text that cut finds.
func replaceEach(text string, cut func(string) (before, found, after string), with func(found string) string) string {
	var out strings.Builder
	for {
		before, found, after := cut(text)
		if found == "" {
			return out.String() + before
		}
		out.WriteString(before)
		out.WriteString(with(found))
		text = after
	}
}

// span counts the bytes at the start of text that pass a test.
func span(text string, passes func(byte) bool) (count int) {
	for count < len(text) && passes(text[count]) {
		count++
	}
	return count
}

func isNameByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' || isDigit(c)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
