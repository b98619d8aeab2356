package verdict

import (
	"context"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/probe"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/detour"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

// Basics is what a checker knows of the basic things that its target fails at.
//
// Such a fault fails a run once, in the scenario that is about it, which answers for
// every other that it blocks or that goes round it. The zero value knows of none.
type Basics struct {
	probe.Findings
	// Afresh says that the known gaps are about to be rewritten.
	Afresh bool
}

// RunProbe probes the target, with those of all the scenarios that are about a basic thing.
func (c *Checker) RunProbe(ctx context.Context, all []*scenario.Definition) (err error) {
	prober := probe.Prober{
		Target: c.Target, Scenarios: all, Stalled: TimedOut,
		Check: func(ctx context.Context, d *scenario.Definition, known *result.Probe) (result.Scenario, error) {
			once := *c
			once.Repeat, once.Basics = 1, Basics{Findings: probe.Findings{Probe: known}, Afresh: true}
			return once.Check(ctx, d)
		},
	}
	c.Basics.Findings, err = prober.Run(ctx)
	return err
}

// faultsFor gives the faults that a scenario may go round or be blocked by. For one that is
// itself about a basic thing, those are only the faults that the probe looks for before that.
func (c *Checker) faultsFor(d *scenario.Definition) []result.Basic {
	var faults []result.Basic
	for _, basic := range c.Basics.All() {
		if basic.Scenario == d.ID {
			break
		}
		if basic.Faulty() {
			faults = append(faults, basic)
		}
	}
	return faults
}

// mayRelyOnProbe reports whether a scenario may use what the probe found and, unless about is
// empty, leave a fault to the scenario of that name. It may not if its known gaps are older than
// the probe: they describe it as it is written, and the other scenario could not fail the run.
func (c *Checker) mayRelyOnProbe(d *scenario.Definition, about string) bool {
	return c.Basics.Afresh || c.Gaps.KnowsProbe(d, about)
}

// playByProbe plays a scenario, and gives the way to mark its result with what blocked it.
// A user's own scenario is sent, and judged, as it is written.
func (c *Checker) playByProbe(ctx context.Context, d *scenario.Definition) (_ play.Attempt, mark func(*result.Scenario)) {
	if !d.BuiltIn || c.Target.Kind != target.KindEmulator {
		return c.Player.Play(ctx, d.ID, d.Body), func(*result.Scenario) {}
	}
	faults := c.faultsFor(d)
	var ways []detour.Way
	for _, fault := range faults {
		if fault.Way != "" && c.mayRelyOnProbe(d, fault.Scenario) {
			ways = append(ways, detour.Way(fault.Way))
		}
	}
	var unknown *result.Refusal
	if c.Basics.Probe != nil && c.mayRelyOnProbe(d, "") {
		unknown = c.Basics.NotImplemented
	}
	way, player := detour.New(c.Target, ways, unknown), *c.Player
	player.Detour = way
	attempt := player.Play(ctx, d.ID, d.Body)
	return attempt, func(s *result.Scenario) {
		for _, fault := range faults {
			if way.Took(detour.Way(fault.Way)) {
				s.Avoided = append(s.Avoided, fault.ID)
			}
		}
		if s.Blocked = probe.Blocker(s, attempt.Transcript, faults, way); s.Blocked != nil {
			s.Outcome, s.Reason = result.Unsupported, "blocked: "+s.Blocked.Says
			if !c.mayRelyOnProbe(d, s.Blocked.Scenario) {
				s.Blocked.Scenario = ""
			}
		}
	}
}

// Answer makes sure that each fault which a run's scenarios have leant on is judged in
// that run. If its scenario was not chosen, or passed after it had failed in the probe,
// the probe's result goes into the run. Finish sees each such result first.
func (c *Checker) Answer(run *result.Run, finish func(*result.Scenario)) {
	// The scenario about one basic thing may lean on those before it.
	for _, fault := range slices.Backward(c.Basics.All()) {
		failed, found := c.Basics.Failed[fault.ID]
		if !found || !slices.ContainsFunc(run.Scenarios, func(s result.Scenario) bool { return s.LeansOn(fault.ID) }) {
			continue
		}
		switch played := run.Named(failed.Name); {
		case played == nil:
			failed.BroughtIn = true
			finish(&failed)
			run.Scenarios = append(run.Scenarios, failed)
		case played.Actual() == result.Match:
			*played = result.Combine([]result.Scenario{failed, *played})
			finish(played)
		}
	}
}
