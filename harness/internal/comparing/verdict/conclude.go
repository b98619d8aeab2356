package verdict

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/normalise"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

// Conclude makes a result of an attempt, with the outcome that its differences
// amount to. It applies no marker.
func (j *Judge) Conclude(d *scenario.Definition, attempt play.Attempt) result.Scenario {
	s := j.conclude(d, attempt)
	j.hideSecrets(&s, attempt.Transcript)
	s.Explain() // only now, since a secret that it cut in two could no longer be found
	return s
}

func (j *Judge) conclude(d *scenario.Definition, attempt play.Attempt) result.Scenario {
	s, found := d.Result(), attempt.Result
	s.Seconds, s.Calls, s.Evidence, s.Timelines, s.Differences = found.Seconds, found.Calls, found.Evidence, found.Timelines, found.Differences
	s.Outcome, s.Invariants = result.Observe(s.Differences), found.Invariants
	for _, finding := range s.Invariants.All() {
		for i := range finding.Places {
			finding.Places[i].Advice = !j.Invariants.enforces(d.BuiltIn && j.Target.Kind != target.KindAWS)
		}
	}
	if len(s.Differences) == 0 {
		return s
	}
	// A snapshot is compared at the end, but its differences belong with their calls.
	slices.SortStableFunc(s.Differences, func(a, b result.Difference) int { return cmp.Compare(place(a), place(b)) })
	normaliser := normalise.New(attempt.Transcript)
	for i := range s.Differences {
		difference := &s.Differences[i]
		normaliser.Pin(difference)
		for _, uid := range attempt.Transcript.UIDs {
			difference.Path = strings.ReplaceAll(difference.Path, uid, "<uid>")
		}
		if difference.Kind == result.Broken && !difference.Advice && s.Reason == "" {
			s.Reason = causeOf(*difference)
		}
	}
	if s.Outcome == result.Match && attempt.Transcript.Stopped {
		s.Outcome, s.Reason = result.Skipped, "it stopped at a fact that is only advice here, so the rest was not checked"
	}
	return s
}

func place(d result.Difference) int {
	if d.Call == 0 || d.Stopped {
		return math.MaxInt
	}
	return d.Call
}
