package search

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// trimFile takes out of the best trial's file the reads that the cause does not need, and narrows the
// checks that are left. A read changes nothing, so the reference need not play these again.
func (s *shrinker) trimFile(ctx context.Context) error {
	shown, _ := s.best.find(s.cause)
	onlyItsOwn := func(step scenariofile.Step) bool {
		return isRead(step) && step.Save == nil && !slices.ContainsFunc(step.Checks, func(c scenariofile.Check) bool { return c.Name == shown.Difference.Step })
	}
	if _, err := s.acceptSteps(ctx, slices.DeleteFunc(slices.Clone(s.best.File.Steps), onlyItsOwn)); err != nil {
		return err
	}
	for i := len(s.best.File.Steps) - 1; i >= 0; i-- {
		if steps := s.best.File.Steps; isRead(steps[i]) {
			if _, err := s.acceptSteps(ctx, slices.Delete(slices.Clone(steps), i, i+1)); err != nil {
				return err
			}
		}
	}
	for narrower := true; narrower; {
		shown, _ = s.best.find(s.cause)
		steps, err := narrowed(s.best.File.Steps, shown.Difference), error(nil)
		if narrower, err = s.acceptSteps(ctx, steps); err != nil {
			return err
		}
	}
	return nil
}

func isRead(step scenariofile.Step) bool {
	return step.Call != "" && transcript.Call{Operation: step.Call}.OnlyReads()
}

func (s *shrinker) acceptSteps(ctx context.Context, steps []scenariofile.Step) (bool, error) {
	file := *s.best.File
	file.Steps = steps
	// It cannot be read again if a step that saves a variable has gone.
	if _, unreadable := file.Marshal(); unreadable != nil || s.best.stalled && len(steps) >= len(s.best.File.Steps)-1 {
		return false, ctx.Err()
	}
	t, err := s.judge(ctx, s.best, &file)
	if err != nil || !s.showsCause(t) {
		return false, err
	}
	s.best = t
	return true, nil
}

// narrowed makes the check that found a difference one member narrower. It gives nil if that cannot be done.
func narrowed(steps []scenariofile.Step, d result.Difference) []scenariofile.Step {
	for i, step := range steps {
		if len(step.Checks) != 1 || step.Checks[0].Name != d.Step {
			continue
		}
		check := step.Checks[0]
		root := &check.Path
		if check.View != "" {
			root = &check.Pick
		}
		var members map[string]json.RawMessage
		_ = json.Unmarshal(check.Expect, &members) // what is not an object has none
		member, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(d.Path, *root), "."), ".")
		if members[member] == nil || strings.Contains(string(members[member]), `{"`+pattern.Optional) {
			return nil
		}
		*root, check.Expect, check.Mask = strings.TrimPrefix(*root+"."+member, "."), members[member], nil
		steps = slices.Clone(steps)
		steps[i].Checks = []scenariofile.Check{check}
		return steps
	}
	return nil
}
