// Package xmltree reads a reply's XML into a tree. Reading with encoding/xml would be a fifth of
// a run's time, so [Plain] quickly reads the simple XML that nearly every reply is.
package xmltree

import (
	"encoding/xml"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Element is an XML element.
type Element struct {
	Name     xml.Name
	Text     string
	Children []*Element
}

// Body holds a reply's bytes. They are parsed only once, though both the client and the invariants want its tree.
type Body struct {
	Bytes []byte

	root     *Element
	read, ok bool
}

// Plain gives what the function [Plain] makes of the body. Callers share the tree, and must not change it.
func (b *Body) Plain() (root *Element, ok bool) {
	if !b.read {
		b.root, b.ok = Plain(b.Bytes)
		b.read = true
	}
	return b.root, b.ok
}

// Plain reads well-formed XML that has only elements, which hold text or else other elements, and
// perhaps a declaration and the root's namespace. It reports false for anything else, right or wrong.
// The caller has bounded the depth.
func Plain(body []byte) (root *Element, ok bool) {
	r := reader{rest: string(body)}
	r.skip(`<?xml version="1.0" encoding="UTF-8"?>`)
	r.skipSpace()
	root = r.element(true)
	r.skipSpace()
	return root, root != nil && r.rest == ""
}

type reader struct {
	rest      string
	namespace string
	// spare has elements that are not yet used, and siblings the children of those that are open.
	spare    []Element
	siblings []*Element
}

func (r *reader) skip(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

func (r *reader) skipSpace() { r.rest = strings.TrimLeft(r.rest, " \t\n") }

// element gives nil if what comes next is not a plain element.
func (r *reader) element(isRoot bool) *Element {
	name := r.name()
	if isRoot && r.skip(` xmlns="`) {
		if r.namespace, r.rest, _ = strings.Cut(r.rest, `"`); strings.ContainsAny(r.namespace, "<&") || !isPlain(r.namespace) {
			return nil
		}
	}
	if len(r.spare) == 0 {
		r.spare = make([]Element, 1+min(len(r.rest)/40, 255))
	}
	e := &r.spare[0]
	e.Name, r.spare = xml.Name{Space: r.namespace, Local: name}, r.spare[1:]
	if name != "" && (r.skip("/>") || r.skip(">") && r.content(e) && r.skip(name) && r.skip(">")) {
		return e
	}
	return nil
}

// name reads the start of a tag. Names that begin with "x" are left to encoding/xml, since XML reserves some.
func (r *reader) name() (name string) {
	if !r.skip("<") || strings.HasPrefix(r.rest, "x") {
		return ""
	}
	end := 0
	for ; end < len(r.rest); end++ {
		if c := r.rest[end]; (c|0x20 < 'a' || c|0x20 > 'z') && (end == 0 || c < '0' || c > '9') {
			break
		}
	}
	name, r.rest = r.rest[:end], r.rest[end:]
	return name
}

// content reads up to the name in the closing tag.
func (r *reader) content(e *Element) (ok bool) {
	if end := strings.IndexByte(r.rest, '<'); end >= 0 && strings.HasPrefix(r.rest[end:], "</") {
		e.Text, ok = unescape(r.rest[:end])
		r.rest = r.rest[end+len("</"):]
		return ok
	}
	first := len(r.siblings)
	for r.skipSpace(); !r.skip("</"); r.skipSpace() {
		child := r.element(false)
		if child == nil {
			return false
		}
		r.siblings = append(r.siblings, child)
	}
	e.Children, r.siblings = append(e.Children, r.siblings[first:]...), r.siblings[:first]
	return true
}

// isPlain reports whether XML takes text as it stands.
func isPlain(text string) bool {
	for _, c := range text {
		if c == '\r' || !isCharacter(c) {
			return false
		}
	}
	return !strings.Contains(text, "]]>")
}

// isCharacter reports whether XML allows a character. It refuses U+FFFD too, since bytes that are not UTF-8 read as that.
func isCharacter(c rune) bool {
	return c >= ' ' && c < 0xD800 || c == '\t' || c == '\n' || c == '\r' || c >= 0xE000 && c < utf8.RuneError || c >= 0x10000 && c <= utf8.MaxRune
}

func unescape(text string) (string, bool) {
	if !isPlain(text) {
		return "", false
	}
	before, rest, found := strings.Cut(text, "&")
	if !found {
		return text, true
	}
	plain := make([]byte, 0, len(text))
	for ; found; before, rest, found = strings.Cut(rest, "&") {
		var entity string
		if entity, rest, found = strings.Cut(rest, ";"); !found || !isCharacter(characterOf(entity)) {
			return "", false
		}
		plain = utf8.AppendRune(append(plain, before...), characterOf(entity))
	}
	return string(append(plain, before...)), true
}

// characterOf gives 0 for an entity that XML lacks.
func characterOf(entity string) rune {
	switch entity {
	case "amp":
		return '&'
	case "lt":
		return '<'
	case "gt":
		return '>'
	case "quot":
		return '"'
	case "apos":
		return '\''
	}
	var code uint64
	if digits, isHex := strings.CutPrefix(entity, "#x"); isHex {
		code, _ = strconv.ParseUint(digits, 16, 21)
	} else if digits, isDecimal := strings.CutPrefix(entity, "#"); isDecimal {
		code, _ = strconv.ParseUint(digits, 10, 21)
	}
	return rune(code)
}
