package invariant

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/xmltree"
)

type element = xmltree.Element

// parse is strict, where the SDKs forgive much. Package sdkcall has bounded the size.
func parse(body *xmltree.Body) (*element, error) {
	if root, ok := body.Plain(); ok {
		return root, nil
	}
	document, decoder := new(element), xml.NewDecoder(bytes.NewReader(body.Bytes))
	open, text := []*element{document}, []byte(nil)
	for {
		token, err := decoder.Token()
		switch token := token.(type) {
		case xml.StartElement:
			parent, child := open[len(open)-1], &element{Name: token.Name}
			parent.Children, parent.Text = append(parent.Children, child), cmp.Or(parent.Text, string(bytes.TrimSpace(text)))
			open, text = append(open, child), text[:0]
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			closed := open[len(open)-1]
			closed.Text, open, text = cmp.Or(closed.Text, string(text)), open[:len(open)-1], text[:0]
		}
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return nil, err
		case len(document.Children) != 1 || strings.Trim(document.Text+string(text), "\ufeff \t\r\n") != "":
			return nil, errors.New("it needs one root element, and nothing beside it")
		default:
			return document.Children[0], nil
		}
	}
}

// descendant gives the first element at a path of names, or nil.
func descendant(e *element, names ...string) *element {
	if e == nil || len(names) == 0 {
		return e
	}
	for _, child := range e.Children {
		if child.Name.Local == names[0] {
			return descendant(child, names[1:]...)
		}
	}
	return nil
}

func textIn(e *element, names ...string) string {
	if found := descendant(e, names...); found != nil {
		return strings.TrimSpace(found.Text)
	}
	return ""
}
