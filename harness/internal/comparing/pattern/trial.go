package pattern

// This file is for code that explains a match after it was made. Nothing here binds a placeholder.

// Trial gives the places where got differs from want, with each placeholder as it is bound now.
func (m *Matcher) Trial(want, got any) []Mismatch {
	defer m.startTrial()()
	return m.compare(want, got, "", nil)
}

// Pair gives for each element of got the index of the element of want that it
// matches, or -1. It pairs as many as can be paired.
func (m *Matcher) Pair(want, got []any) []int {
	defer m.startTrial()()
	owners, _ := m.pairMost(want, got)
	return owners
}

func (m *Matcher) startTrial() (end func()) {
	m.effort = 0
	mark := m.bound.mark()
	return func() { m.bound.undo(mark) }
}

// List gives the elements of a pattern for a list under the named member, and whether their order is free.
func (m *Matcher) List(want any, member string) (elements []any, unordered, ok bool) {
	name, operand := operator(want)
	elements, ok = operand.([]any)
	return elements, m.isUnordered(name, member), ok && name != OneOf
}

// Choices gives the patterns that want allows: itself alone, unless it is a choice.
func Choices(want any) []any {
	if either, ok := want.(Either); ok && len(either) > 0 {
		return either
	}
	name, operand := operator(want)
	if choices, _ := operand.([]any); name == OneOf && len(choices) > 0 {
		return choices
	}
	return []any{want}
}
