package probe

import (
	"context"
	"slices"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

// maxStalls ends the probe of a target that lets one wait after another run out.
const maxStalls = 2

// Prober probes one target.
type Prober struct {
	Target *target.Target
	// Scenarios are all that the program has.
	Scenarios []*scenario.Definition
	// Check plays a scenario, with the ways that a probe has found so far.
	Check func(context.Context, *scenario.Definition, *result.Probe) (result.Scenario, error)
	// Stalled reports whether a difference cost the target's whole patience.
	Stalled func(result.Difference) bool
}

// Findings is a finished probe.
type Findings struct {
	*result.Probe
	// Failed has the result of the scenario about each basic thing that is at fault, by its id.
	Failed map[string]result.Scenario
}

// Run probes the target. After an error it gives what it found until then. There is
// no probe if the program lacks the scenarios for one.
func (p *Prober) Run(ctx context.Context) (found Findings, err error) {
	started, stalls := time.Now(), 0
	found.Failed = map[string]result.Scenario{}
	for _, b := range basics() {
		i := slices.IndexFunc(p.Scenarios, func(d *scenario.Definition) bool { return d.BuiltIn && slices.Contains(d.Labels, labelPrefix+b.id) })
		if i < 0 {
			continue
		}
		if found.Probe == nil {
			found.Probe = &result.Probe{NotImplemented: askForNothing(ctx, p.Target)}
		}
		d := p.Scenarios[i]
		entry := result.Basic{ID: b.id, Says: d.Title, State: result.Untested, Found: "the probe had given up"}
		switch {
		case err != nil:
			found.GaveUp = clip(err.Error())
		case stalls == maxStalls:
			found.GaveUp = "two scenarios ran out of patience"
		default:
			var played result.Scenario
			if played, err = p.examine(ctx, b, d, found.Probe, &entry); entry.Faulty() {
				found.Failed[b.id] = played
			}
			if slices.ContainsFunc(played.Differences, p.Stalled) {
				stalls++
			}
		}
		entry.Scenario = d.ID
		found.Basics, found.Seconds = append(found.Basics, entry), time.Since(started).Seconds()
	}
	return found, err
}

// examine plays a basic's scenario as it is written and, if that fails, in each other way.
func (p *Prober) examine(ctx context.Context, b basic, d *scenario.Definition, known *result.Probe, entry *result.Basic) (result.Scenario, error) {
	check := func(probe *result.Probe) (result.Scenario, error) {
		s, err := p.Check(ctx, d, probe)
		if err == nil {
			err = ctx.Err()
		}
		return s, err
	}
	played, err := check(known)
	first, failed := firstFailure(&played)
	switch {
	case err != nil:
		return played, err
	case played.Outcome == result.Skipped:
		entry.Found = "its scenario is skipped: " + played.Reason
		return played, nil
	case !failed:
		entry.State, entry.Found = result.Works, ""
		return played, nil
	case played.Excused():
		entry.Found = played.Blocked.Says
		return played, nil
	}
	if entry.Found = describe(&played, first); !b.isUsedBefore(&played, first) {
		return played, nil
	}
	for _, way := range b.ways {
		trial := *known
		trial.Basics = append(slices.Clone(known.Basics), result.Basic{ID: b.id, State: result.Avoided, Way: string(way)})
		again, err := check(&trial)
		if err != nil {
			return played, err
		}
		// The scenarios about ids try several operations, of which a target may lack a later one.
		if next, stillFails := firstFailure(&again); !stillFails || b.reach == byID && next.Call > first.Call {
			entry.State, entry.Way, entry.Instead, entry.Symptom = result.Avoided, string(way), way.Instead(), symptomOf(&played, first)
			return played, nil
		}
	}
	if b.reach != byID { // if the name does no better, the id is not what is wrong
		entry.State, entry.Symptom = result.Lacking, symptomOf(&played, first)
	}
	return played, nil
}

func firstFailure(s *result.Scenario) (result.Difference, bool) {
	if failures := failuresOf(s); len(failures) > 0 {
		return failures[0], true
	}
	return result.Difference{}, false
}

func failuresOf(s *result.Scenario) []result.Difference {
	return slices.DeleteFunc(slices.Clone(s.Differences), func(d result.Difference) bool { return d.Advice })
}
