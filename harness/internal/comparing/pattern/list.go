package pattern

import "slices"

// unpaired marks an element of a reply that no element of the pattern stands for.
const unpaired = -1

// Counted takes apart an element of a list, or a member. The name is [Optional],
// [Repeat], or empty for what occurs exactly once.
func Counted(element any) (name string, want any) {
	if name, operand := operator(element); name == Optional || name == Repeat {
		return name, operand
	}
	return "", element
}

func isRequired(element any) bool {
	name, _ := Counted(element)
	return name == ""
}

func (m *Matcher) fitsOrdered(want, got []any) bool {
	if !slices.ContainsFunc(want, func(element any) bool { return !isRequired(element) }) {
		return slices.EqualFunc(want, got, func(w, g any) bool { return m.fits(w, g, "") })
	}
	// Each pair of positions is tried once, which keeps the search quadratic.
	tried := map[[2]int]bool{}
	var from func(i, j int) bool
	from = func(i, j int) bool {
		if i == len(want) || tried[[2]int{i, j}] || m.outOfEffort() {
			return i == len(want) && j == len(got)
		}
		tried[[2]int{i, j}] = true
		m.effort += 10 // for the memory that tried takes
		name, element := Counted(want[i])
		next := i + 1
		if name == Repeat {
			next = i
		}
		mark := m.bound.mark()
		if j < len(got) && m.fits(element, got[j], "") && from(next, j+1) {
			return true
		}
		m.bound.undo(mark)
		return name != "" && from(i+1, j)
	}
	return from(0, 0)
}

func (m *Matcher) fitsUnordered(want, got []any) bool {
	mark := m.bound.mark()
	owners, missing := m.pairExactly(want, got)
	if len(missing) == 0 && !slices.Contains(owners, unpaired) {
		return true
	}
	m.bound.undo(mark)
	return len(want) == len(got) && m.fitsRearranged(want, got)
}

// pairExactly gives each element of want, in turn, the first free element of got
// that matches it. It returns the index in want for each element of got, and the
// required elements that found none.
func (m *Matcher) pairExactly(want, got []any) (owners, missing []int) {
	owners = slices.Repeat([]int{unpaired}, len(got))
	firstFree := 0
	take := func(i int, element any) bool {
		for firstFree < len(got) && owners[firstFree] != unpaired {
			firstFree++
		}
		for j := firstFree; j < len(got) && (j == firstFree || !m.outOfEffort()); j++ {
			if owners[j] == unpaired && !isIgnored(got[j]) && m.fits(element, got[j], "") {
				owners[j] = i
				return true
			}
		}
		return false
	}
	for _, turn := range []string{"", Optional, Repeat} {
		for i := range want {
			name, element := Counted(want[i])
			if name != turn {
				continue
			}
			found := take(i, element)
			for found && name == Repeat {
				found = take(i, element)
			}
			if !found && name == "" {
				missing = append(missing, i)
			}
		}
	}
	return owners, missing
}

// fitsRearranged covers the case where a loose element took the only match of a strict one.
func (m *Matcher) fitsRearranged(want, got []any) bool {
	if len(want) < 2 {
		return false
	}
	owners, missing := m.pairMost(want, got)
	if len(missing) > 0 {
		return false
	}
	for j, i := range owners {
		if !m.fits(want[i], got[j], "") {
			return false
		}
	}
	return true
}

// pairMost is pairExactly for as many elements of want as can be paired at all,
// which it finds by augmenting paths. It binds nothing.
func (m *Matcher) pairMost(want, got []any) (owners, missing []int) {
	owners = slices.Repeat([]int{unpaired}, len(got))
	var place func(i int, seen []bool) bool
	place = func(i int, seen []bool) bool {
		for j := range got {
			if m.outOfEffort() {
				return false
			}
			if seen[j] || !m.wouldFit(want[i], got[j], "") {
				continue
			}
			if seen[j] = true; owners[j] == unpaired || place(owners[j], seen) {
				owners[j] = i
				return true
			}
		}
		return false
	}
	for i := range want {
		if m.outOfEffort() || !place(i, make([]bool, len(got))) {
			missing = append(missing, i)
		}
	}
	return owners, missing
}
