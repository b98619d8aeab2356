package drift

import (
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

const (
	// maxTrials bounds the pairs of items that are tried against each other in one list.
	maxTrials = 2500
	// maxNestedTrials bounds trials inside trials, which would double the work at each level of nested lists.
	maxNestedTrials = 3
)

// lists gives the actual items in the order of the expected ones, and then those that were added.
func (c *comparer) lists(at place, expected, actual []any) []any {
	p := newPairing(expected, actual)
	if isTags := at.schemaPath == "/"+c.schema.TagProperty; isTags || at.shape.Unordered() {
		p.by(func(item any) string { return Text(schema.Texts(item)) })
		p.by(nameOf)
		if c.trials < maxNestedTrials {
			p.byTrial(func(i, j int) bool { return c.matches(at.item(i), expected[i], actual[j]) })
		}
		p.inOrder(func(item any) bool { return nameOf(item) == "" })
	} else {
		p.inOrder(func(any) bool { return true })
	}
	shown := make([]any, 0, len(actual))
	for i, item := range expected {
		if j, paired := p.partner[i]; paired {
			shown = append(shown, c.values(at.item(i), item, actual[j]))
		} else {
			c.report(at.item(i), types.DifferenceTypeRemove, item, nil)
		}
	}
	for _, j := range p.unpairedActual() {
		c.report(at.item(len(shown)), types.DifferenceTypeAdd, nil, actual[j])
		shown = append(shown, actual[j])
	}
	return shown
}

// nameOf returns what tells an item, such as a tag or an inline policy, from the others in its list, or "".
func nameOf(item any) string {
	object, _ := item.(map[string]any)
	for _, member := range []string{"Key", "PolicyName"} {
		if name, ok := object[member].(string); ok {
			return name
		}
	}
	return ""
}

// pairing says which actual item is which expected one. Each method pairs some of those that are left.
type pairing struct {
	expected, actual []any
	partner          map[int]int
	taken            []bool
}

func newPairing(expected, actual []any) *pairing {
	return &pairing{expected, actual, make(map[int]int, len(expected)), make([]bool, len(actual))}
}

func (p *pairing) pair(i, j int) { p.partner[i], p.taken[j] = j, true }

func (p *pairing) unpairedExpected() (indexes []int) {
	for i := range p.expected {
		if _, paired := p.partner[i]; !paired {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (p *pairing) unpairedActual() (indexes []int) {
	for j, taken := range p.taken {
		if !taken {
			indexes = append(indexes, j)
		}
	}
	return indexes
}

// by pairs items that have the same key, unless that is "".
func (p *pairing) by(key func(item any) string) {
	waiting := map[string][]int{}
	for _, j := range p.unpairedActual() {
		k := key(p.actual[j])
		waiting[k] = append(waiting[k], j)
	}
	for _, i := range p.unpairedExpected() {
		if k := key(p.expected[i]); k != "" && len(waiting[k]) > 0 {
			p.pair(i, waiting[k][0])
			waiting[k] = waiting[k][1:]
		}
	}
}

// byTrial pairs items that differ only in what is not drift, such as a default that the service added.
func (p *pairing) byTrial(same func(i, j int) bool) {
	unpairedExpected, unpairedActual := p.unpairedExpected(), p.unpairedActual()
	if len(unpairedExpected)*len(unpairedActual) > maxTrials {
		return
	}
	for _, i := range unpairedExpected {
		for _, j := range unpairedActual {
			if !p.taken[j] && same(i, j) {
				p.pair(i, j)
				break
			}
		}
	}
}

func (p *pairing) inOrder(eligible func(item any) bool) {
	p.by(func(item any) string {
		if eligible(item) {
			return "next"
		}
		return ""
	})
}
