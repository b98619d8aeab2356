package invariant

import (
	"strings"
	"unicode/utf8"
)

// scan reads the simple XML that nearly every reply is, ten times as fast as encoding/xml: elements, text,
// the usual entities and the root's namespace. For anything else, well formed or not, it gives nil.
func (t *tree) scan(rest string) *element {
	if !isSimpleText(rest) {
		return nil
	}
	t.reset()
	rest = strings.TrimPrefix(rest, `<?xml version="1.0" encoding="UTF-8"?>`)
	for {
		at := strings.IndexByte(rest, '<')
		if at < 0 {
			break
		}
		text, ok := unescape(rest[:at])
		if ok {
			rest, ok = t.scanTag(text, rest[at+1:])
		}
		if !ok {
			return nil
		}
	}
	if len(t.open) > 1 {
		return nil
	}
	root, _ := t.root(rest) // decode will say what is wrong
	return root
}

// scanTag reads the tag that rest starts with, just after its <.
func (t *tree) scanTag(before, rest string) (after string, ok bool) {
	if rest, isEnd := strings.CutPrefix(rest, "/"); isEnd {
		rest, named := strings.CutPrefix(rest, t.innermost().name)
		if !named || len(t.open) == 1 {
			return "", false
		}
		t.end(before)
		return strings.CutPrefix(rest, ">")
	}
	name := leadingName(rest)
	if name == "" || name == "xmlns" {
		return "", false
	}
	if rest = rest[len(name):]; len(t.open) == 1 && strings.HasPrefix(rest, ` xmlns="`) {
		if t.namespace, rest, _ = strings.Cut(rest[len(` xmlns="`):], `"`); strings.ContainsAny(t.namespace, "<&") {
			return "", false
		}
	}
	t.start(before, name)
	if rest, isEmpty := strings.CutPrefix(rest, "/>"); isEmpty {
		t.end("")
		return rest, true
	}
	return strings.CutPrefix(rest, ">")
}

// leadingName gives the ASCII letter that text starts with, and the letters and digits after it.
func leadingName(text string) string {
	for i := range len(text) {
		if c := text[i]; (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (i == 0 || c < '0' || c > '9') {
			return text[:i]
		}
	}
	return text
}

// isSimpleText reports whether XML allows every character of a document, and leaves it as it is.
func isSimpleText(document string) bool {
	for _, r := range document {
		if r < ' ' && r != '\n' && r != '\t' || r >= utf8.RuneError {
			return false
		}
	}
	return !strings.Contains(document, "]]>")
}

// unescape reports false for an entity that it does not know.
func unescape(text string) (plain string, ok bool) {
	if strings.IndexByte(text, '&') < 0 {
		return text, true
	}
	var out strings.Builder
	out.Grow(len(text))
	for {
		before, rest, found := strings.Cut(text, "&")
		if out.WriteString(before); !found {
			return out.String(), true
		}
		name, rest, closed := strings.Cut(rest, ";")
		character := entity(name)
		if !closed || character == 0 {
			return "", false
		}
		out.WriteByte(character)
		text = rest
	}
}

func entity(name string) byte {
	switch name {
	case "lt":
		return '<'
	case "gt":
		return '>'
	case "amp":
		return '&'
	case "quot", "#34":
		return '"'
	case "apos", "#39":
		return '\''
	case "#xA":
		return '\n'
	}
	return 0
}
