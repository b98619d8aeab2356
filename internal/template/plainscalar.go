package template

import "strings"

// scalar reads a scalar that ends on its line.
func (r *plainReader) scalar(inFlow bool) (text string, quoted bool) {
	switch c := r.peek(0); {
	case c == '"' || c == '\'':
		return r.quoted(), true
	case c == '-' && IsAlphanumeric(rune(r.peek(1))):
	case strings.IndexByte("-?:,[]{}#&*!|>%@`\n", c) >= 0, c == '.' && r.peek(1) == '.':
		r.giveUp()
		return "", false
	}
	return r.unquoted(inFlow), false
}

func (r *plainReader) quoted() string {
	text, _, closed := strings.Cut(r.text[r.at+1:], r.text[r.at:r.at+1])
	if !closed || strings.Contains(text, "\n") || r.peek(0) == '"' && strings.Contains(text, `\`) {
		r.giveUp()
	}
	r.at += len(text) + len(`""`)
	return text
}

func (r *plainReader) unquoted(inFlow bool) string {
	rest := r.text[r.at:]
	length := 0
scan:
	for ; length < len(rest); length++ {
		switch rest[length] {
		case '\n':
			break scan
		case '#':
			if rest[length-1] == ' ' {
				break scan
			}
		case ':':
			if next := r.peek(length + 1); isBlank(next) || inFlow && strings.IndexByte(",?[]{}", next) >= 0 {
				break scan
			}
		case ',', '?', '[', ']', '{', '}':
			if inFlow {
				break scan
			}
		}
	}
	r.at += length
	return strings.TrimRight(rest[:length], " ")
}

// blockScalar reads the lines under | or |-, and under > or >- if they are one paragraph.
func (r *plainReader) blockScalar(indent int) string {
	header, rest, _ := strings.Cut(r.text[r.at:], "\n")
	margin := len(rest) - len(strings.TrimLeft(rest, " "))
	r.at += len(header) + len("\n")
	if header[1:] != "" && header[1:] != "-" || margin <= indent || r.peek(margin) == '\n' || !strings.HasSuffix(rest, "\n") {
		r.giveUp()
		return ""
	}
	var lines strings.Builder
	for line := range strings.Lines(rest) {
		if inner, inside := strings.CutPrefix(line, rest[:margin]); inside {
			lines.WriteString(inner)
		} else if strings.TrimLeft(line, " ") == "\n" {
			lines.WriteByte('\n')
		} else {
			break
		}
		r.at += len(line)
	}
	r.lineStart = r.at
	r.skipBlank()

	text := strings.TrimRight(lines.String(), "\n")
	if header[0] == '>' {
		if strings.Contains(text, "\n\n") || strings.Contains(text, "\n ") {
			r.giveUp()
		}
		text = strings.ReplaceAll(text, "\n", " ")
	}
	if header[1:] == "-" {
		return text
	}
	return text + "\n"
}
