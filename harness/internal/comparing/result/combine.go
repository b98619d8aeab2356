package result

import (
	"slices"
)

// Combine folds one or more attempts at a scenario into one result: the first
// that fails the run or, failing that, the first that did not match.
func Combine(attempts []Scenario) Scenario {
	chosen := slices.IndexFunc(attempts, func(s Scenario) bool { return !s.Outcome.Passes() && !s.Excused() })
	if chosen < 0 {
		chosen = slices.IndexFunc(attempts, func(s Scenario) bool { return s.Outcome != Match })
	}
	combined := attempts[max(chosen, 0)]
	if len(attempts) == 1 {
		return combined
	}
	combined.Invariants, combined.Avoided = nil, nil
	for _, attempt := range attempts {
		combined.Avoided = slices.Compact(slices.Sorted(slices.Values(append(combined.Avoided, attempt.Avoided...))))
		combined.Invariants = combined.Invariants.Plus(attempt.Invariants)
		combined.Attempts = append(combined.Attempts, attempt.Outcome)
		if attempt.Outcome != combined.Outcome || !slices.EqualFunc(attempt.Differences, combined.Differences, samePlace) {
			combined.Flaky = true
		}
	}
	for i := range combined.Invariants.All() {
		combined.Invariants.Findings[i].Scenarios = 1
	}
	return combined
}

func samePlace(a, b Difference) bool { return a.Place() == b.Place() }
