package template

import "strings"

// plainReader reads the YAML that nearly all templates are written in, many times faster than the
// library does: ASCII with no tabs, anchors or escapes, in which only a block scalar spans lines.
//
// It reports no errors. At anything else, valid or not, it gives up and the library decides.
// FuzzPlainYAML checks that the two agree on all that it does read.
type plainReader struct {
	text          string
	at, lineStart int
	depth         int
	gaveUp        bool
	// members holds those of the mappings that are open, so that each is allocated once, at its size.
	members []Member
}

const (
	// maxPlainDepth and maxPlainKey stay well inside the limits that the library and yamlReader enforce.
	maxPlainDepth = maxDepth / 2
	maxPlainKey   = 500
)

func readPlainYAML(text string) (document Object, read bool) {
	for _, c := range []byte(text) {
		if c > '~' || c < ' ' && c != '\n' {
			return nil, false
		}
	}
	r := plainReader{text: strings.TrimPrefix(text, "---\n"), members: make([]Member, 0, 32)}
	r.skipBlank()
	if r.atEnd() {
		return nil, false
	}
	document = r.mapping(r.column())
	return document, r.atEnd() && !r.gaveUp
}

// giveUp moves to the end of the text, where every loop stops.
func (r *plainReader) giveUp() { r.gaveUp, r.at = true, len(r.text) }

func (r *plainReader) atEnd() bool { return r.at >= len(r.text) }

// peek reads a line break beyond the end.
func (r *plainReader) peek(ahead int) byte {
	if r.at+ahead >= len(r.text) {
		return '\n'
	}
	return r.text[r.at+ahead]
}

// column is -1 at the end, which closes every block.
func (r *plainReader) column() int {
	if r.atEnd() {
		return -1
	}
	return r.at - r.lineStart
}

func isBlank(c byte) bool { return c == ' ' || c == '\n' }

// atMark reports whether the next character is mark with a blank after it, as in "- " and ": ".
func (r *plainReader) atMark(mark byte) bool { return r.peek(0) == mark && isBlank(r.peek(1)) }

// skipBlank passes blanks and comments, and reports whether it left the line.
func (r *plainReader) skipBlank() (leftLine bool) {
	for !r.atEnd() {
		switch c := r.text[r.at]; {
		case c == ' ':
			r.at++
		case c == '\n':
			r.at++
			r.lineStart, leftLine = r.at, true
		case c == '#' && (r.at == 0 || isBlank(r.text[r.at-1])):
			comment, _, _ := strings.Cut(r.text[r.at:], "\n")
			r.at += len(comment)
		default:
			return leftLine
		}
	}
	return true
}

func (r *plainReader) endLine() {
	if !r.skipBlank() {
		r.giveUp()
	}
}

func (r *plainReader) descend() {
	if r.depth++; r.depth > maxPlainDepth {
		r.giveUp()
	}
}

func (r *plainReader) mapping(indent int) Object {
	first := len(r.members)
	for r.column() == indent {
		key := r.key(false)
		value := r.blockValue(indent, true)
		r.members = append(r.members, Member{key, value})
	}
	return r.takeMembers(first)
}

func (r *plainReader) takeMembers(first int) Object {
	members := make([]Member, len(r.members)-first)
	copy(members, r.members[first:])
	r.members = r.members[:first]
	return Merge(members)
}

func (r *plainReader) sequence(indent int) []any {
	var items []any
	for r.column() == indent && r.atMark('-') {
		r.at++
		items = append(items, r.blockValue(indent, false))
	}
	return items
}

// key reads a key and its colon.
func (r *plainReader) key(inFlow bool) string {
	start := r.at
	text, quoted := r.scalar(inFlow)
	if !r.atMark(':') || r.at-start > maxPlainKey || !quoted && mayBeTyped(text) {
		r.giveUp()
	}
	r.at++
	return text
}

// blockValue reads what follows a key or a dash in the column indent, and moves on to the next line's text.
func (r *plainReader) blockValue(indent int, afterKey bool) (value any) {
	r.descend()
	mayOpenBlock := r.skipBlank() || !afterKey
	function := ""
	if r.column() > indent && r.peek(0) == '!' {
		function = r.tag()
		mayOpenBlock = r.skipBlank()
	}
	switch column, c := r.column(), r.peek(0); {
	case mayOpenBlock && r.atMark('-') && (column > indent || column == indent && afterKey):
		value = r.sequence(column)
	case column <= indent: // there is no value
		r.giveUp()
	case c == '|' || c == '>':
		value = r.blockScalar(indent)
	case mayOpenBlock && r.atKey():
		value = r.mapping(column)
	default:
		value = r.flowContent(indent, false, function != "")
		r.endLine()
	}
	if r.column() > indent {
		r.giveUp()
	}
	r.depth--
	return call(function, value)
}

// atKey looks ahead on a copy of the reader.
func (r plainReader) atKey() bool {
	r.scalar(false)
	return r.atMark(':')
}

// tag reads the short form of a function, and returns its long name.
func (r *plainReader) tag() string {
	start := r.at
	for !isBlank(r.peek(0)) {
		r.at++
	}
	name, known := longForm(r.text[start:r.at])
	if !known {
		r.giveUp()
	}
	return name
}

// flowContent reads a scalar, or a collection in brackets or braces. A scalar after a tag is always a string.
func (r *plainReader) flowContent(indent int, inFlow, tagged bool) any {
	switch r.peek(0) {
	case '[':
		items := []any{}
		r.flowItems(indent, ']', func() { items = append(items, r.flowValue(indent)) })
		return items
	case '{':
		first := len(r.members)
		r.flowItems(indent, '}', func() {
			key := r.key(true)
			value := r.flowValue(indent)
			r.members = append(r.members, Member{key, value})
		})
		return r.takeMembers(first)
	}
	text, quoted := r.scalar(inFlow)
	if quoted || tagged {
		return text
	}
	return typed(text)
}

func (r *plainReader) flowItems(indent int, closing byte, readItem func()) {
	r.at++
	for r.skipInFlow(indent); !r.atEnd() && r.peek(0) != closing; r.skipInFlow(indent) {
		readItem()
		if r.skipInFlow(indent); r.peek(0) == ',' {
			r.at++
		} else if r.peek(0) != closing {
			r.giveUp()
		}
	}
	r.at++
}

func (r *plainReader) skipInFlow(indent int) {
	if r.skipBlank(); r.column() <= indent {
		r.giveUp()
	}
}

func (r *plainReader) flowValue(indent int) any {
	r.descend()
	function := ""
	if r.skipInFlow(indent); r.peek(0) == '!' {
		function = r.tag()
		r.skipInFlow(indent)
	}
	value := r.flowContent(indent, true, function != "")
	r.depth--
	return call(function, value)
}
