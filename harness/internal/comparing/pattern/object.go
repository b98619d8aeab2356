package pattern

import (
	"slices"
	"strings"
)

// A memberPair is what a pattern and a reply have under one key.
type memberPair struct {
	key, label string
	want, got  any
}

// pairMembers lines up two objects, in the order of their keys.
func (m *Matcher) pairMembers(want, got map[string]any) []memberPair {
	m.effort += len(want) + len(got)
	pairs := make([]memberPair, 0, len(want))
	// Nearly always, both have the same keys, and those are plain text.
	for key, wanted := range want {
		value, found := got[key]
		if !found || !isPlain(key) {
			break
		}
		pairs = append(pairs, memberPair{key, key, wanted, value})
	}
	if len(pairs) != len(want) || len(pairs) != len(got) {
		pairs = m.pairUnlikeMembers(want, got, pairs[:0])
	}
	slices.SortFunc(pairs, func(a, b memberPair) int { return strings.Compare(a.key, b.key) })
	return pairs
}

func (m *Matcher) pairUnlikeMembers(want, got map[string]any, pairs []memberPair) []memberPair {
	claimed := make(map[string]bool, len(want))
	claim := func(key, label string) {
		p := memberPair{key: key, label: label, want: want[label], got: Absent{}}
		if value, ok := got[key]; ok {
			p.got, claimed[key] = value, true
		}
		pairs = append(pairs, p)
	}
	var withHoles []string
	for label := range want {
		if _, hole, _ := cutHole(label); hole != "" {
			withHoles = append(withHoles, label)
			continue
		}
		key, _ := m.vars.FillText(label) // validated by Match
		claim(key, label)
	}
	slices.Sort(withHoles)
	for _, label := range withHoles {
		claim(m.keyFor(label, want[label], got, claimed), label)
	}
	for key, value := range got {
		if !claimed[key] && (m.rules.Newer == nil || !m.rules.Newer(key)) {
			pairs = append(pairs, memberPair{key: key, label: key, want: Absent{}, got: value})
		}
	}
	return pairs
}

// keyFor finds the unclaimed key that a key with holes stands for, preferring
// one whose value matches too. If there is none it returns label.
func (m *Matcher) keyFor(label string, want any, got map[string]any, claimed map[string]bool) string {
	m.effort += len(got)
	keys := slices.DeleteFunc(sortedKeys(got), func(key string) bool { return claimed[key] || !m.wouldFit(label, key, "") })
	if len(keys) == 0 {
		return label
	}
	best := 0
	if len(keys) > 1 {
		best = max(0, slices.IndexFunc(keys, func(key string) bool { return !m.outOfEffort() && m.wouldFit(want, got[key], key) }))
	}
	m.fits(label, keys[best], "")
	return keys[best]
}
