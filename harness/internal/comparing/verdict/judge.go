package verdict

import (
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/gaps"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

// Judge decides what the differences on one target count for.
type Judge struct {
	Target                *target.Target
	Baselines, Invariants Policy
	// Gaps may be nil.
	Gaps *gaps.File
	// AllowProgress passes a scenario that only does better than the known gaps say.
	AllowProgress bool
}

// Unplayed gives the result of a scenario that is not to be played here.
func (j *Judge) Unplayed(d *scenario.Definition) (result.Scenario, bool) {
	s := d.Result()
	if d.Own != nil {
		s.Evidence = []result.Evidence{d.Own.Evidence}
	}
	reason := d.SkipReason(j.Target)
	if listed := j.Gaps.Entry(d); reason == "" && listed != nil && listed.Skip {
		reason = listed.Reason
	}
	switch {
	case reason != "":
		s.Outcome, s.Reason = result.Skipped, reason
	case d.Unsupported != "":
		s.Outcome = result.Unsupported
		s.Differences = []result.Difference{{Step: gaps.StartStep, Kind: result.NotImplemented, Message: d.Unsupported, Stopped: true}}
	}
	return s, s.Outcome != ""
}
