package triage

import (
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// Lead is a cause as one scenario alone shows it. Its title depends on no other, so it can
// be known again in a scenario that is played later.
type Lead struct {
	Title string
	Harm  Harm
	// Invariant names the finding that the fault is, if it breaks one.
	Invariant  string
	Difference result.Difference
	// Call is the place of the call that shows it, counted from 1. For clean-up's, it is past the last.
	Call int
	// Cleanup says that only clean-up's calls break the invariant.
	Cleanup bool
}

// Leads gives the causes of a scenario's differences and broken invariants, without those that follow from another.
func Leads(s *result.Scenario) []Lead {
	var leads []Lead
	findings := s.Invariants.All()
	for _, f := range symptomsOf(s, momentsOf(s, templates{})) {
		cause := Cause{Signature: f.signature, Scenarios: []string{""}, Example: Example{Difference: *f.difference}} // a violation names no scenario yet
		if f.follows == nil && !slices.ContainsFunc(findings, func(found result.Finding) bool { return cause.isAt(found.Places) }) {
			leads = append(leads, Lead{Title: f.fault.title, Harm: f.fault.harm, Difference: *f.difference, Call: f.difference.Call})
		}
	}
	s.Invariants.Settle()
	for _, found := range findings {
		if len(found.Places) > 0 {
			place := found.Places[max(0, slices.IndexFunc(found.Places, func(v result.Violation) bool { return !v.Cleanup }))]
			leads = append(leads, Lead{result.FindingPrefix + found.Name(), WrongValue, found.Name(), place.Difference, place.After + 1, place.Cleanup})
		}
	}
	slices.SortStableFunc(leads, func(a, b Lead) int { return a.Harm.rank() - b.Harm.rank() })
	return leads
}

// Gist keeps the first words of a message, without the names and ids in it.
func Gist(message string) string { return wording(message, nil) }
