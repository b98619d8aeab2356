package pattern

import (
	"slices"

	"github.com/theory/jsonpath/spec"
)

// places is a tree of what ignore paths selected in a document.
type places struct {
	whole bool
	parts map[spec.NormalSelector]*places
}

// add reports whether the path selected anything.
func (s *places) add(ignore Ignore, doc any) bool {
	nodes := ignore.path.SelectLocated(doc)
	for _, node := range nodes {
		here := s
		for _, selector := range node.Path {
			if here.parts == nil {
				here.parts = map[spec.NormalSelector]*places{}
			}
			if here.parts[selector] == nil {
				here.parts[selector] = new(places)
			}
			here = here.parts[selector]
		}
		here.whole = true
	}
	return len(nodes) > 0
}

func (s *places) covers(at path) bool {
	switch {
	case s == nil:
		return false
	case s.whole || len(at) == 0:
		return s.whole
	case at[0].isElement:
		return s.parts[spec.Index(at[0].index)].covers(at[1:])
	}
	return s.parts[spec.Name(at[0].key)].covers(at[1:])
}

func (s *places) replace(doc any, f func(any) any) any {
	switch {
	case s == nil || !s.whole && s.parts == nil:
		return doc
	case s.whole:
		return f(doc)
	}
	if object, ok := AsObject(doc); ok {
		out := make(map[string]any, len(object))
		for key, value := range object {
			out[key] = s.parts[spec.Name(key)].replace(value, f)
		}
		return out
	}
	out := slices.Clone(doc.([]any))
	for i := range out {
		out[i] = s.parts[spec.Index(i)].replace(out[i], f)
	}
	return out
}

// relax makes the selected members of a pattern optional.
func (s *places) relax(want any) any {
	if s == nil {
		return want
	}
	switch want := want.(type) {
	case []any:
		out := slices.Clone(want)
		for i := range out {
			out[i] = s.parts[spec.Index(i)].relax(out[i])
		}
		return out
	case map[string]any:
		out := make(map[string]any, len(want))
		for key, value := range want {
			part := s.parts[spec.Name(key)]
			if out[key] = part.relax(value); part != nil && part.whole && !isOperator(key) {
				out[key] = Operator(Optional, value)
			}
		}
		return out
	}
	return want
}
