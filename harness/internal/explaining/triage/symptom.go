package triage

import (
	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// symptom is a difference with what it is taken to show.
type symptom struct {
	scenario   string
	difference *result.Difference
	// at is its call, and empty if that was not kept.
	at        *moment
	signature Signature
	fault     fault
	// trait, one of traits, and blocker say what the fault depends on, if that is known.
	traits         traits
	trait, blocker string
	// indirect says that the fault is known from other symptoms, which show it better.
	indirect bool
	// follows is the symptom that this one may be a mere consequence of.
	follows *symptom
	// shifted says that it is of an event that was compared with the wrong one.
	shifted bool
}

// failure gives the error that the symptom's call was answered with, if any.
func (f *symptom) failure() gjson.Result {
	if !f.difference.Kind.InReply() && f.difference.Kind != result.WrongStatus {
		return gjson.GetBytes(f.difference.Got, "Error")
	}
	return f.at.failure()
}

// isRefusal reports whether the fault is the refusal of a valid request.
func (f *symptom) isRefusal() bool {
	return f.fault.harm == WrongOutcome && f.fault.title == refusalTitle(f.difference.Operation, f.failure(), f.at.Input)
}

// root gives the symptom at the start of the chain that f is on.
func (f *symptom) root() *symptom {
	for f.follows != nil {
		f = f.follows
	}
	return f
}

// symptomsOf lists a scenario's differences, advice aside, and links each to
// the one that explains it.
func symptomsOf(s *result.Scenario, moments []moment) []*symptom {
	var symptoms []*symptom
	for _, d := range s.DifferenceRefs() {
		if d.Advice {
			continue
		}
		f := &symptom{scenario: s.Name, difference: d, at: &moment{}}
		if _, kept := s.CallOf(*d); kept {
			f.at = &moments[d.Call-1]
		}
		f.signature = signatureOf(*d, f.at.Reply)
		f.fault = faultOf(f)
		symptoms = append(symptoms, f)
	}
	foldSiblings(symptoms)
	foldShifted(symptoms)
	foldLater(symptoms)
	foldIntoLoss(symptoms)
	return symptoms
}
