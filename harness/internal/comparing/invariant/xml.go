package invariant

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"sync"
)

// element is an XML element.
type element struct {
	name, text string
	children   []*element
}

// A tree holds the elements of one reply. Its memory is used again for the next.
type tree struct {
	// namespace is that of the root.
	namespace string
	elements  []element
	children  []*element
	// pending has the open elements, each followed by its children so far, and open has their places in it.
	pending []*element
	open    []int
}

var trees = sync.Pool{New: func() any { return new(tree) }}

// parse is strict, where the SDKs forgive much. Package sdkcall has bounded the size.
func (t *tree) parse(body []byte) (root *element, err error) {
	if root := t.scan(string(body)); root != nil {
		return root, nil
	}
	return t.decode(body)
}

// decode reads any XML, and is what decides that a reply is not well formed.
func (t *tree) decode(body []byte) (*element, error) {
	t.reset()
	decoder := xml.NewDecoder(bytes.NewReader(body))
	var text []byte
	for {
		token, err := decoder.Token()
		switch token := token.(type) {
		case xml.StartElement:
			if len(t.open) == 1 {
				t.namespace = token.Name.Space
			}
			t.start(string(text), token.Name.Local)
			text = text[:0]
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			t.end(string(text))
			text = text[:0]
		}
		if errors.Is(err, io.EOF) {
			return t.root(string(text))
		} else if err != nil {
			return nil, err
		}
	}
}

// reset leaves only the document, which the root will be a child of.
func (t *tree) reset() {
	t.namespace, t.elements, t.children = "", append(t.elements[:0], element{}), t.children[:0]
	t.pending, t.open = append(t.pending[:0], &t.elements[0]), append(t.open[:0], 0)
}

func (t *tree) innermost() *element { return t.pending[t.open[len(t.open)-1]] }

// start opens an element. Like end and root, it takes the text since the last tag.
func (t *tree) start(before, name string) {
	if parent := t.innermost(); parent.text == "" {
		parent.text = strings.TrimSpace(before)
	}
	t.elements = append(t.elements, element{name: name})
	t.open, t.pending = append(t.open, len(t.pending)), append(t.pending, &t.elements[len(t.elements)-1])
}

func (t *tree) end(before string) {
	closed, at, first := t.innermost(), t.open[len(t.open)-1], len(t.children)
	t.children = append(t.children, t.pending[at+1:]...)
	closed.text, closed.children = cmp.Or(closed.text, before), t.children[first:]
	t.open, t.pending = t.open[:len(t.open)-1], t.pending[:at+1]
}

func (t *tree) root(after string) (*element, error) {
	if len(t.pending) != 2 || strings.Trim(t.pending[0].text+after, "\ufeff \t\r\n") != "" {
		return nil, errors.New("it needs one root element, and nothing beside it")
	}
	return t.pending[1], nil
}

// at gives the first descendant by that way, or nil.
func (e *element) at(names ...string) *element {
	if e == nil || len(names) == 0 {
		return e
	}
	for _, child := range e.children {
		if child.name == names[0] {
			return child.at(names[1:]...)
		}
	}
	return nil
}

func (e *element) textAt(names ...string) string {
	if found := e.at(names...); found != nil {
		return strings.TrimSpace(found.text)
	}
	return ""
}
