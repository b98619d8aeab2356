package search

import (
	"fmt"
	"iter"
	"slices"
	"testing"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/triage"
	"github.com/cfn-parity/cfn-parity/harness/internal/exploring/story"
)

func TestASlugIsSafeInAFileName(t *testing.T) {
	for text, want := range map[string]string{
		"DescribeStacks Stacks.*.ParentId":        "describe-stacks-stacks-parent-id",
		"the stack's ../../é\x00 HTTP 500":        "the-stacks-http-500",
		"one two three four five six seven eight": "one-two-three-four-five-six",
	} {
		if got := slug(text, 32); got != want {
			t.Errorf("%q gives %q, not %q", text, got, want)
		}
	}
}

func deploy(edits ...story.Edit) story.Move { return story.Move{Verb: story.Deploy, Edits: edits} }

func edit(what story.Feature, id string) story.Edit { return story.Edit{What: what, ID: id} }

// trialOf has a stack that is created by the first move, and then at rest.
func trialOf(moves ...story.Move) *trial {
	before := append([]string{""}, slices.Repeat([]string{"CREATE_COMPLETE"}, len(moves)-1)...)
	return &trial{Told: &story.Told{History: story.History{Ordered: true, Moves: moves}, Before: before}}
}

func TestEachPassOffersItsStepAndLeavesTheTrialAlone(t *testing.T) {
	addA, addB, replaceB := edit(story.Add, "A"), edit(story.Add, "B"), edit(story.Replace, "B")
	fails, remove := edit(story.HoldAndFail, ""), story.Move{Verb: story.Delete}
	best := trialOf(deploy(addA, addB), deploy(replaceB, fails), remove)
	was := fmt.Sprint(best.History)
	for name, c := range map[string]struct {
		pass func(*trial, lead) iter.Seq[story.History]
		want []story.Move
	}{
		"cutShort":       {cutShort, []story.Move{deploy(addA, addB), deploy(replaceB, fails)}},
		"withoutMoves":   {withoutMoves, []story.Move{deploy(addA, addB), remove}},
		"withoutEdits":   {withoutEdits, []story.Move{deploy(addA), deploy(fails), remove}},
		"merged":         {merged, []story.Move{deploy(addA, addB, replaceB, fails), remove}},
		"fewerResources": {fewerResources, []story.Move{deploy(addA), deploy(edit(story.Replace, "A"), fails), remove}},
		"simpler":        {(&shrinker{Explorer: &Explorer{}}).simpler, []story.Move{deploy(addA, addB), deploy(replaceB, edit(story.Reject, "A")), remove}},
	} {
		var offered []string
		for h := range c.pass(best, lead{move: 1}) {
			if offered = append(offered, fmt.Sprint(h.Moves)); h.HasTrouble() && !h.Ordered {
				t.Errorf("%s offers a race: %v", name, h)
			}
		}
		if !slices.Contains(offered, fmt.Sprint(c.want)) {
			t.Errorf("%s does not offer %v, only %v", name, c.want, offered)
		}
		if now := fmt.Sprint(best.History); now != was {
			t.Fatalf("%s changed the trial to %s", name, now)
		}
	}
}

func TestAKnownCauseIsNotShrunkToAMoveThatIsAvoided(t *testing.T) {
	leaking := func(what story.Feature) *trial {
		leaks := trialOf(deploy(edit(story.Add, "A")), deploy(edit(what, "A")))
		leaks.leads = []lead{{cause: "a leak", move: 1}}
		return leaks
	}
	s := &shrinker{Explorer: &Explorer{known: map[string]bool{}}, cause: "a leak", best: leaking(story.Replace)}
	s.Inventor.Avoid(leaking(story.Drop).Told)
	if !s.showsCause(leaking(story.Drop)) {
		t.Error("a new cause may shrink to any move")
	}
	if s.known["a leak"] = true; s.showsCause(leaking(story.Drop)) || !s.showsCause(leaking(story.Replace)) {
		t.Error("only the other move shows something more to steer round")
	}
}

func TestShrinkingKeepsTheCallThatBreaksAnInvariant(t *testing.T) {
	inAStep, inCleanup := &trial{leads: []lead{{}}}, &trial{leads: []lead{{Lead: triage.Lead{Cleanup: true}}}}
	if (&shrinker{Explorer: &Explorer{}, best: inAStep}).showsCause(inCleanup) || !(&shrinker{Explorer: &Explorer{}, best: inCleanup}).showsCause(inCleanup) {
		t.Error("clean-up's call should do only where no step showed the cause")
	}
}

func TestWhatComesOfAMixUpIsNoFindingOfItsOwn(t *testing.T) {
	at := func(call int, path string, kind result.Kind) lead {
		d := result.Difference{Operation: "cloudformation.Describe", Path: path, Kind: kind}
		return lead{Lead: triage.Lead{Harm: triage.WrongValue, Difference: d, Call: call}, cause: fmt.Sprint(call, path)}
	}
	for _, c := range []struct {
		first, second lead
		follows       bool
	}{
		{at(2, "Resources.0", result.Extra), at(2, "Resources.#.Type", result.Missing), true},
		{at(2, "Resources.0", result.Extra), at(3, "Resources.#.Type", result.Missing), false},
		{at(2, "Changes.0.Change.Action", result.WrongValue), at(2, "Changes.0.Change.Replacement", result.Missing), true},
		{at(2, "Changes.0.Change.Action", result.WrongValue), at(2, "Tags", result.Missing), false},
		{at(2, "Stacks.0.Tags", result.Extra), at(2, "Stacks.0.Outputs", result.Missing), false},
		{at(2, "Stacks.0.DisableRollback", result.WrongValue), at(2, "Stacks.0.Outputs", result.Missing), false},
		{at(1, "StackId", result.WrongID), at(2, "Stacks.0.StackId", result.WrongID), true},
	} {
		both := &trial{leads: []lead{c.first, c.second}}
		if both.follows(c.first) || both.follows(c.second) != c.follows {
			t.Errorf("%s follows: %t, and %s: %t", c.first.cause, both.follows(c.first), c.second.cause, both.follows(c.second))
		}
	}
}
