package pattern

import (
	"fmt"
	"slices"

	"github.com/theory/jsonpath"
)

// Ignore names places whose differences are left out, as a JSONPath (RFC 9535)
// whose root is the matched value. It reaches into JSON held in strings, and
// covers members that the reply lacks.
type Ignore struct {
	text string
	path *jsonpath.Path
}

// ParseIgnore reads a path such as $..ResourceProperties.
func ParseIgnore(text string) (Ignore, error) {
	parsed, err := jsonpath.Parse(text)
	if err != nil {
		return Ignore{}, fmt.Errorf("path %q: %w (write JSONPath, such as $..Stacks[*].Tags or $..['Fn::Sub'])", text, err)
	}
	return Ignore{text, parsed}, nil
}

// String returns the path as it was written.
func (i Ignore) String() string { return i.text }

// Replace returns a copy of doc with f applied to each outermost value that the
// path selects. JSON held in a string is opened only where the path enters it.
func (i Ignore) Replace(doc any, f func(any) any) any {
	selected := new(places)
	selected.add(i, opened(doc))
	return selected.replace(doc, f)
}

// UnusedIgnores returns the ignore paths that have hidden no difference so far.
func (m *Matcher) UnusedIgnores() []Ignore {
	var unused []Ignore
	for i, ignore := range m.rules.Ignore {
		if !m.hid[i] {
			unused = append(unused, ignore)
		}
	}
	return unused
}

// ignored replaces a value of the reply, and matches anything.
type ignored struct{ value any }

func isIgnored(value any) bool {
	_, ok := value.(ignored)
	return ok
}

// compareIgnoring compares once more, this time so that no ignored value binds a
// placeholder or sways the pairing of a list. remaining is how many mismatches the
// first comparison found outside the ignored places.
func (m *Matcher) compareIgnoring(want, got any, member string, remaining int) []Mismatch {
	inWant, inGot, doc := new(places), new(places), opened(got)
	selects := make([]bool, len(m.rules.Ignore))
	for i, ignore := range m.rules.Ignore {
		inWant.add(ignore, want)
		selects[i] = inGot.add(ignore, doc)
	}
	m.effort = 0
	masked := inGot.replace(got, func(value any) any { return ignored{value} })
	found := m.unignored(m.compare(inWant.relax(want), masked, member, nil), got)
	for i := range selects {
		m.hid[i] = m.hid[i] || selects[i] && len(found) < remaining
	}
	return found
}

// unignored drops the mismatches that an ignore path covers.
func (m *Matcher) unignored(found []Mismatch, got any) []Mismatch {
	doc := opened(got)
	for _, f := range found {
		if IsAbsent(f.Got) {
			doc = insert(doc, f.at, opened(f.Want))
		}
	}
	covered := make([]bool, len(found))
	for i, ignore := range m.rules.Ignore {
		selected := new(places)
		selected.add(ignore, doc)
		for k, f := range found {
			if selected.covers(f.at) {
				covered[k], m.hid[i] = true, true
			}
		}
	}
	var kept []Mismatch
	for k, f := range found {
		if !covered[k] {
			f.Got = unmasked(f.Got)
			kept = append(kept, f)
		}
	}
	return kept
}

// rebuild copies a document, passing each value through f before its parts.
func rebuild(doc any, f func(any) any) any {
	switch doc := f(doc).(type) {
	case []any:
		out := slices.Clone(doc)
		for i := range out {
			out[i] = rebuild(out[i], f)
		}
		return out
	case map[string]any:
		out := make(map[string]any, len(doc))
		for key, value := range doc {
			out[key] = rebuild(value, f)
		}
		return out
	default:
		return doc
	}
}

// opened copies a document, turning JSON held in strings into objects.
func opened(doc any) any {
	return rebuild(doc, func(value any) any {
		if object, ok := AsObject(value); ok {
			return object
		}
		return value
	})
}

func unmasked(doc any) any {
	return rebuild(doc, func(value any) any {
		if masked, ok := value.(ignored); ok {
			return masked.value
		}
		return value
	})
}

// insert puts a missing value into an opened reply.
func insert(doc any, at path, value any) any {
	if len(at) == 0 {
		return value
	}
	switch doc := doc.(type) {
	case map[string]any:
		doc[at[0].key] = insert(doc[at[0].key], at[1:], value)
	case []any:
		if at[0].index >= len(doc) {
			return append(doc, value)
		}
		doc[at[0].index] = insert(doc[at[0].index], at[1:], value)
	}
	return doc
}
