package invariant

import (
	"cmp"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/internal/apimodel"
)

// document reads an element as its shape says. Every scalar stays text.
func (r reading) document(shape *apimodel.Shape, e *element, path string) any {
	scalar := isScalar(shape)
	if text := strings.TrimSpace(e.Text); scalar && len(e.Children) > 0 || !scalar && text != "" {
		r.broke(breach{rule: valueType, subject: lastName(path), path: path, want: kindName(shape), got: cmp.Or(text, "(elements)")})
	}
	switch shape.Kind {
	case apimodel.Structure:
		return r.structure(shape, e, path)
	case apimodel.List:
		list, inside := make([]any, len(e.Children)), path+".#"
		for i, child := range e.Children {
			if child.Name.Local != "member" {
				r.unknown(child.Name.Local, path, child.Text)
			}
			list[i] = r.document(shape.Element, child, inside)
		}
		return list
	case apimodel.Map:
		entries := object{}
		for _, entry := range e.Children {
			entries[textIn(entry, "key")] = r.document(shape.Element, cmp.Or(descendant(entry, "value"), new(element)), path+".#")
		}
		return entries
	}
	return e.Text
}

func (r reading) structure(shape *apimodel.Shape, e *element, path string) object {
	members := make(object, len(e.Children))
	for _, child := range e.Children {
		name := child.Name.Local
		switch member := shape.Member(name); {
		case members[name] != nil:
			r.broke(breach{rule: repeatedKey, subject: name, path: path + "." + name, kind: result.Extra, got: child.Text})
		case member == nil, isScalar(member.Shape) && len(child.Children) == 0:
			members[name] = child.Text
		default:
			members[name] = r.document(member.Shape, child, path+"."+name)
		}
	}
	return members
}

func isScalar(shape *apimodel.Shape) bool {
	return shape.Kind != apimodel.Structure && shape.Element == nil
}
