package pattern

import (
	"math"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// compareList explains why two lists do not match. It first decides which
// elements belong together, so that one missing event is one difference.
func (m *Matcher) compareList(want, got []any, unordered bool, at path) []Mismatch {
	var owners []int
	switch {
	case unordered:
		owners = m.pairUnordered(want, got)
	case len(got) > 1 && !m.rules.ByPosition && m.fitsUnordered(want, got):
		return mismatch(at, result.WrongOrder, want, got)
	default:
		owners = m.pairOrdered(want, got)
	}
	var found []Mismatch
	paired := make([]bool, len(want))
	for j, i := range owners {
		var element any = Absent{}
		if i != unpaired {
			_, element = Counted(want[i])
			paired[i] = true
		}
		found = append(found, m.compare(element, got[j], "", at.element(j, j))...)
	}
	// For ignore paths, missing elements follow those of the reply.
	beyond := len(got)
	for i, element := range want {
		if !paired[i] && isRequired(element) {
			found = append(found, mismatch(at.element(beyond, i), result.Missing, element, Absent{})...)
			beyond++
		}
	}
	if len(found) == 0 && !slices.ContainsFunc(got, isIgnored) {
		// Binding in another order made every pair match, which is not a match.
		return mismatch(at, result.WrongValue, want, got)
	}
	return found
}

// pairUnordered pairs what matches, and then the rest by likeness.
func (m *Matcher) pairUnordered(want, got []any) []int {
	owners, missing := m.pairExactly(want, got)
	var free []int
	for j, i := range owners {
		if i == unpaired {
			free = append(free, j)
		}
	}
	for len(missing) > 0 && len(free) > 0 {
		a, b := 0, 0
		// The shorter side chooses, so what is left over is what is least like anything.
		if len(missing) <= len(free) {
			b = m.least(len(free), func(k int) float64 { return m.distance(want[missing[0]], got[free[k]], "") })
		} else {
			a = m.least(len(missing), func(k int) float64 { return m.distance(want[missing[k]], got[free[0]], "") })
		}
		owners[free[b]] = missing[a]
		missing[a], free[b] = missing[0], free[0]
		missing, free = missing[1:], free[1:]
	}
	return owners
}

// The costs of an alignment. Changing one element is cheaper than dropping it and
// adding another, and shifting a run of three is dearer than both.
const (
	changeCost = 0.5
	gapCost    = 0.8
	// maxAlignment is the largest table, in cells, that an alignment may use.
	maxAlignment = 1 << 18
)

// pairOrdered aligns two lists by edit distance.
func (m *Matcher) pairOrdered(want, got []any) []int {
	owners := slices.Repeat([]int{unpaired}, len(got))
	if len(want)*len(got) > maxAlignment || m.outOfEffort() || m.rules.ByPosition {
		for j := range min(len(want), len(got)) {
			owners[j] = j
		}
		return owners
	}
	table := m.alignment(want, got)
	for i, j := 0, 0; i < len(want) && j < len(got); {
		move := table[i][j]
		if move.paired {
			owners[j] = i
		}
		i, j = move.i, move.j
	}
	return owners
}

// A move is the best next step from a pair of positions, and what the rest costs.
type move struct {
	cost   float64
	i, j   int
	paired bool
}

func (m *Matcher) alignment(want, got []any) [][]move {
	table := make([][]move, len(want)+1)
	table[len(want)] = make([]move, len(got)+1)
	for j, element := range slices.Backward(got) {
		table[len(want)][j].cost = extraCost(element) + table[len(want)][j+1].cost
	}
	for i := len(want) - 1; i >= 0; i-- {
		table[i] = make([]move, len(got)+1)
		name, element := Counted(want[i])
		next, dropCost := i+1, 0.0
		switch name {
		case Repeat:
			next = i
		case "":
			dropCost = gapCost
		}
		for j := len(got); j >= 0; j-- {
			best := move{cost: dropCost + table[i+1][j].cost, i: i + 1, j: j}
			if j < len(got) {
				if cost := extraCost(got[j]) + table[i][j+1].cost; cost < best.cost {
					best = move{cost: cost, i: i, j: j + 1}
				}
				if cost := m.pairCost(element, got[j], name) + table[next][j+1].cost; cost <= best.cost {
					best = move{cost: cost, i: next, j: j + 1, paired: true}
				}
			}
			table[i][j] = best
		}
	}
	return table
}

func extraCost(got any) float64 {
	if isIgnored(got) {
		return 0
	}
	return gapCost
}

func (m *Matcher) pairCost(want, got any, count string) float64 {
	distance := m.distance(want, got, "")
	switch {
	case distance == 0:
		return 0
	case count != "":
		return changeCost + 2*distance // an optional element takes only a near miss
	}
	return changeCost + distance
}

func (m *Matcher) closest(choices []any, got any, member string) int {
	return m.least(len(choices), func(k int) float64 { return m.distance(choices[k], got, member) })
}

// least gives the first k below n with the least cost.
func (m *Matcher) least(n int, cost func(k int) float64) int {
	best, lowest := 0, math.Inf(1)
	for k := 0; k < n && n > 1 && !m.outOfEffort(); k++ {
		if c := cost(k); c < lowest {
			best, lowest = k, c
		}
	}
	return best
}

// distance says how unlike two values are, from 0 for a match to 1.
func (m *Matcher) distance(want, got any, member string) float64 {
	if m.outOfEffort() {
		return 1
	}
	if condition, ok := want.(Condition); ok {
		return 1 - 1/float64(1+len(condition.mismatches(m, got, nil)))
	}
	members, isObject := want.(map[string]any)
	if name, _ := operator(want); isObject && name == "" {
		if object, ok := AsObject(got); ok {
			return m.objectDistance(members, object)
		}
	}
	if m.wouldFit(want, got, member) {
		return 0
	}
	wantList, _ := want.([]any)
	gotList, _ := got.([]any)
	if len(wantList) == 0 || len(gotList) == 0 {
		return 1
	}
	shared := min(len(wantList), len(gotList))
	sum := 1 + math.Abs(float64(len(wantList)-len(gotList)))
	for i := range shared {
		sum += m.distance(wantList[i], gotList[i], "")
	}
	return sum / float64(1+max(len(wantList), len(gotList)))
}

func (m *Matcher) objectDistance(want, got map[string]any) float64 {
	defer m.bound.undo(m.bound.mark())
	sum, total := 0.0, 0.0
	for _, p := range m.pairMembers(want, got) {
		weight := 1.0
		if identifies(p.key) {
			weight = 4
		}
		sum += weight * m.distance(p.want, p.got, p.key)
		total += weight
	}
	return sum / max(total, 1)
}

// identifies reports whether a member says which element of a list this is.
func identifies(member string) bool {
	return member == "LogicalResourceId" || member == "ResourceStatus" || strings.HasSuffix(member, "Key")
}
