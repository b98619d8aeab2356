package recorder

import (
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

// mayDiffer reports whether a baseline may be recorded of a play that did not pass. Someone
// else's emulator need not meet the built-in facts to be held to what it does today, but it
// must have given usable answers.
func (j *job) mayDiffer() bool {
	return j.target.Kind == target.KindEmulator && j.definition.BuiltIn && j.fatal == nil && j.ctx.Err() == nil &&
		(j.result.Outcome == result.Diverged || j.result.Outcome == result.Unsupported)
}

// differsAlike reports whether a second play differs nowhere but where the first did.
func (j *job) differsAlike(first result.Scenario, second play.Attempt) bool {
	again := j.Checker.Conclude(j.definition, second)
	return first.Outcome != result.Match && !slices.ContainsFunc(again.Differences, func(d result.Difference) bool {
		return !d.Advice && !slices.ContainsFunc(first.Differences, func(was result.Difference) bool { return was.Place() == d.Place() })
	})
}

// keepDifferences makes the outcome a known gap if the play differed from its facts, so that the
// recording is not taken for a match.
func (j *job) keepDifferences(played result.Scenario) {
	if played.Outcome == result.Match || j.result.Outcome != result.Match {
		return
	}
	if j.result.Reason == FactsOnly {
		j.result.Differences = nil // they are those of the play
	}
	for _, d := range played.Differences {
		d.Known = !d.Advice
		j.result.Differences = append(j.result.Differences, d)
	}
	j.result.Outcome, j.result.Observed = result.KnownGap, played.Outcome
}
