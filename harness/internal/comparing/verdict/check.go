package verdict

import (
	"context"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/snapshot"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
)

// Checker checks scenarios on one target.
type Checker struct {
	Judge
	Player    *play.Player
	Snapshots snapshot.Store
	Basics    Basics
	// Repeat is how often to play each scenario, if more than once.
	Repeat int

	// refuted holds the ids of refuted facts, once a scenario has needed them.
	refuted map[string]bool
}

// Check gives a scenario's result, with its markers applied. An error means that no
// more can be checked. The caller applies the known gaps, with [Judge.ApplyGaps].
func (c *Checker) Check(ctx context.Context, d *scenario.Definition) (result.Scenario, error) {
	if unplayed, ok := c.Unplayed(d); ok {
		return unplayed, nil
	}
	var attempts []result.Scenario
	for {
		attempt, err := c.checkOnce(ctx, d)
		attempts = append(attempts, attempt)
		if err != nil || ctx.Err() != nil || len(attempts) >= c.Repeat {
			return result.Combine(attempts), err
		}
	}
}

func (c *Checker) checkOnce(ctx context.Context, d *scenario.Definition) (result.Scenario, error) {
	attempt, markBlocked := c.playByProbe(ctx, d)
	expected, err := d.Expected(c.Snapshots, attempt.Transcript)
	var unused []pattern.Ignore
	if err == nil {
		unused, err = expected.Compare(attempt.Transcript, c.Ignores(d), &attempt.Result)
	}
	if err != nil {
		s := d.Result()
		s.Outcome, s.Reason = result.Error, err.Error()
		return s, err
	}
	if !c.counts(expected.Evidence) {
		unused = nil
	}
	c.weighBaselines(&attempt.Result)
	c.weighRefutedFacts(expected.Evidence, &attempt.Result)
	s := c.Conclude(d, attempt)
	markBlocked(&s)
	c.applyMarkers(d, &s, unused)
	c.Gaps.Entry(d).Reveal(&s, attempt.Transcript.Marks)
	if attempt.Fatal == nil && ctx.Err() == nil && slices.ContainsFunc(s.Differences, Unanswered) {
		return s, c.Target.Alive(ctx)
	}
	return s, attempt.Fatal
}
