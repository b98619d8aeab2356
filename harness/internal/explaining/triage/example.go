package triage

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// Example is a cause as it shows in one scenario.
type Example struct {
	Scenario   string            `json:"scenario"`
	Difference result.Difference `json:"difference"`
	// Trigger is what the scenario did to bring it about: a part of a template, or an earlier call.
	Trigger string `json:"trigger,omitempty"`
	Repeat  string `json:"repeat,omitempty"`
}

// sample is a cause's first symptom in one scenario.
type sample struct {
	*symptom
	in *result.Scenario
	// alone says that the scenario has no other cause.
	alone bool
}

// look is the way in which a cause shows.
type look struct {
	operation, kind, want, got, start string
	// marks is the punctuation of a refusal, which differs if the name or the id in it is an odd one.
	marks string
}

func (s sample) look() look {
	l := look{operation: s.signature.Operation, kind: string(s.signature.Kind)}
	if s.signature.Kind == result.WrongStatus {
		l.want, l.got, l.start = string(s.difference.Want), string(s.difference.Got), s.at.start.Operation
	}
	if s.signature.Kind == result.UnexpectedError {
		l.marks = strings.Join(strings.FieldsFunc(s.failure().Get("Message").Str, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }), "")
	}
	return l
}

// typical picks the example. Best is one that shows the cause directly, does not rest on a
// baseline and looks as most do, in a scenario with no other cause, after few and short calls.
func typical(samples []sample) sample {
	alike := map[look]int{}
	for _, s := range samples {
		alike[s.look()]++
	}
	return slices.MinFunc(samples, func(a, b sample) int {
		if order := cmp.Or(result.FalseFirst(a.isWeak(), b.isWeak()), alike[b.look()]-alike[a.look()], result.FalseFirst(!a.alone, !b.alone)); order != 0 {
			return order
		}
		return slices.Compare(a.length(), b.length())
	})
}

func (s sample) isWeak() bool {
	d := s.difference
	return d.Evidence.Kind == result.Baseline || d.Kind != s.signature.Kind || s.indirect || s.trait != "" && !s.has(s.trait)
}

// length gives the number of calls that it takes to show the symptom, and the bytes that they send.
func (s sample) length() []int {
	count, bytes := cmp.Or(s.difference.Call, len(s.in.Calls)), 0
	for _, call := range s.in.Calls[:min(max(count, 0), len(s.in.Calls))] {
		bytes += len(call.Input)
	}
	return []int{count, bytes}
}

func (s sample) example() Example {
	e := Example{Scenario: s.in.Name, Difference: *s.difference, Repeat: s.in.Repeat}
	// A wait only shows what the operation before it did.
	if e.Difference.Request == nil && s.isOfOperation() {
		e.Difference.Request = result.Abridged(s.at.start.Input)
	}
	e.Trigger = readable.Clip(s.trigger(), 500)
	return e
}

func (s sample) trigger() string {
	switch at := s.at; {
	case s.trait != "":
		return oneLine(s.itsTraits()[s.trait])
	case s.fault == lostBucket:
		return callText(at.filledBy)
	case s.fault == ignoredPolicy:
		return callText(at.guardedBy)
	case s.fault.harm == Lost && at.retainedIn.traits()[deletionPolicy] != nil:
		return oneLine(at.retainedIn.traits()[deletionPolicy])
	case s.fault.harm.rank() <= Leaked.rank(), s.fault.harm == WrongOutcome && s.difference.Kind.InReply() && !s.difference.InError() && at.startedAt > 0 && at.startedAt < s.difference.Call:
		return callText(&at.start)
	case at.start.Operation == "cloudformation.ExecuteChangeSet" && at.template != nil && !s.difference.Kind.InReply():
		return at.template.text
	}
	return ""
}

const deletionPolicy = withAttribute + "DeletionPolicy"

func callText(call *result.Call) string {
	return call.Operation + " " + string(result.Abridged(call.Input))
}
