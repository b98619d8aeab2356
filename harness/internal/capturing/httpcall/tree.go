package httpcall

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
)

// node is an element of XML, or a part of a dotted name in a form. The two protocols nest alike.
type node struct {
	text     []byte
	children map[string][]*node
	// numbered holds a form's Name.1, Name.2 and so on, which are repeats of Name.
	numbered map[int]*node
}

func (n *node) add(name string) *node {
	if n.children == nil {
		n.children = map[string][]*node{}
	}
	child := new(node)
	n.children[name] = append(n.children[name], child)
	return child
}

// all gives the children that have a name, in order.
func (n *node) all(name string) []*node {
	found := n.children[name]
	if len(found) != 1 || found[0].numbered == nil {
		return found
	}
	var repeats []*node
	for _, number := range slices.Sorted(maps.Keys(found[0].numbered)) {
		repeats = append(repeats, found[0].numbered[number])
	}
	return repeats
}

// formTree gives nil for a form that is nested too deep.
func formTree(form url.Values) *node {
	root := new(node)
	for name, values := range form {
		if name == "Action" || name == "Version" {
			continue
		}
		if strings.Count(name, ".") > sdkcall.MaxReplyDepth {
			return nil
		}
		at := root
		for part := range strings.SplitSeq(name, ".") {
			at = at.part(part)
		}
		at.text = []byte(values[0])
	}
	return root
}

func (n *node) part(name string) *node {
	number, err := strconv.Atoi(name)
	switch {
	case err != nil && n.children[name] == nil:
		return n.add(name)
	case err != nil:
		return n.children[name][0]
	case n.numbered == nil:
		n.numbered = map[int]*node{}
	}
	n.numbered[number] = cmp.Or(n.numbered[number], new(node))
	return n.numbered[number]
}

// xmlTree gives the document's root element, or nil if it is malformed.
func xmlTree(body []byte) *node {
	open, decoder := []*node{new(node)}, xml.NewDecoder(bytes.NewReader(body))
	var root *node
	for len(open) <= sdkcall.MaxReplyDepth {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return root
		} else if err != nil {
			return nil
		}
		switch last := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			element := last.add(token.Name.Local)
			for _, attribute := range token.Attr {
				if attribute.Name.Local != "xmlns" && attribute.Name.Space != "xmlns" {
					element.add(attribute.Name.Local).text = []byte(attribute.Value)
				}
			}
			open, root = append(open, element), cmp.Or(root, element)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if last.children == nil {
				last.text = append(last.text, token...)
			}
		}
	}
	return nil
}
