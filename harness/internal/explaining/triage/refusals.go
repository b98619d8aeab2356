package triage

import (
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// refusal is an error that the target gives for valid requests, with the trait that
// nearly all of those have, if there is one.
type refusal struct {
	fault fault
	trait string
	// operations has those that it is given for.
	operations map[string]bool
}

func (dx *diagnosis) noteRefusal(title string, symptoms []*symptom) {
	r := refusal{fault: symptoms[0].fault, operations: map[string]bool{}}
	if trait, explained := dx.explain(symptoms); 10*len(explained) >= 9*len(symptoms) {
		r.trait, r.fault.title = trait, title+", given "+readable.Text(trait)
	}
	for _, f := range symptoms {
		f.fault, f.trait, r.operations[f.difference.Operation] = r.fault, r.trait, true
	}
	dx.refusals[title] = r
}

// wrongRefusal gives the fault behind a call's error, if the target gives that error
// for valid requests like it.
func (dx *diagnosis) wrongRefusal(m *moment) (refusal, bool) {
	if !m.failure().Exists() {
		return refusal{}, false
	}
	r, found := dx.refusals[refusalTitle(m.Operation, m.failure(), m.Input)]
	if !found || r.trait == "" {
		return r, r.operations[m.Operation]
	}
	_, has := traitsOf(m, m.Input)[r.trait]
	return r, has
}

// unknownStack gives the refusal that says that a stack, named as this delete names it,
// does not exist. Deleting such a stack succeeds and does nothing.
func (dx *diagnosis) unknownStack(f *symptom) (found refusal, ok bool) {
	if !f.at.ignored() || f.at.start.Operation != "cloudformation.DeleteStack" {
		return found, false
	}
	for title, r := range dx.refusals {
		gone := strings.Contains(title, "not exist") || strings.Contains(title, "not found")
		if f.has(r.trait) && gone && strings.HasSuffix(r.trait, "StackName") && (!ok || r.fault.title < found.fault.title) {
			found, ok = r, true
		}
	}
	return found, ok
}

// joinRefusals adds to a refusal of valid requests its other symptoms: an invalid request
// that gets the same error in place of its own, and a delete that does nothing.
func (dx *diagnosis) joinRefusals() {
	for _, s := range dx.subjects {
		for _, f := range s.symptoms {
			r, found := dx.unknownStack(f)
			if f.difference.InError() {
				r, found = dx.wrongRefusal(f.at)
			}
			if found && f.follows == nil {
				f.fault, f.trait, f.indirect = r.fault, r.trait, true
			}
		}
	}
}
