package play

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/timeline"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// Play is a scenario in progress. It belongs to one goroutine.
type Play struct {
	ctx        context.Context
	target     *target.Target
	detour     Detour
	keeper     Keeper
	transcript *transcript.Transcript
	result     result.Scenario

	purpose        transcript.Purpose
	wait           result.Origin // the step that calls belong to during a wait
	steps, changes counter
	phase          string // such as "after UpdateStack #2"
	deferred       []func()
	fatal          error
	stalled        bool
	// responseURLs leads from each ResponseURL, as the scenario saw it, to its signed form.
	responseURLs map[string]string
}

// stop unwinds a scenario that cannot go on.
type stop struct{}

// Identity says where the scenario runs.
func (p *Play) Identity() transcript.Identity { return p.transcript.Identity }

// NewUID gives eight fresh hex digits, the first of them a letter.
func (p *Play) NewUID() string {
	const first, end = 0xa0000000, 1 << 32
	uid := strconv.FormatUint(first+rand.Uint64N(end-first), 16)
	p.transcript.UIDs = append(p.transcript.UIDs, uid)
	return uid
}

// Step places the next step of its kind. Steps are counted: "name", "name #2" and
// so on. The key goes by the last change instead, which no assertion can move.
func (p *Play) Step(name string) result.Origin {
	step := result.Origin{Step: p.steps.next(name), Key: name + " " + p.phase}
	if p.purpose != transcript.Cleanup {
		p.transcript.Marks = append(p.transcript.Marks, transcript.Mark{Step: step.Step, Key: step.Key, After: len(p.transcript.Calls)})
	}
	return step
}

// counter numbers the uses of each name.
type counter map[string]int

func (c counter) next(name string) string {
	if c[name]++; c[name] == 1 {
		return name
	}
	return fmt.Sprintf("%s #%d", name, c[name])
}

// Defer runs cleanup when the scenario ends, last in first out. What goes wrong
// in it ends it, and does not count.
func (p *Play) Defer(cleanup func()) { p.deferred = append(p.deferred, cleanup) }

// Pause waits on AWS alone, and notes that for the estimate of a recording's time.
func (p *Play) Pause(length time.Duration) {
	p.transcript.Paused += length
	p.target.Pause(p.ctx, p.target.OnAWSOnly(length))
}

// Observe keeps a value for the snapshot.
func (p *Play) Observe(observation transcript.Observation) {
	if slices.ContainsFunc(p.transcript.Observations, func(o transcript.Observation) bool { return o.Key == observation.Key }) {
		panic(fmt.Errorf("the snapshot key %q is used twice", observation.Key))
	}
	p.transcript.Observations = append(p.transcript.Observations, observation)
}

// Assert reports the differences of a value from what a fact wants of it.
func (p *Play) Assert(fact result.Evidence, path string, wants []any, got json.RawMessage, differences []result.Difference) {
	step := p.Step(fact.ID)
	for i := range differences {
		differences[i].Step, differences[i].Key = step.Step, step.Key
	}
	p.expect(fact, step, path, wants, got)
	p.report(fact, differences...)
	if len(differences) > 0 && differences[0].Operation == timeline.Operation && p.purpose != transcript.Cleanup {
		p.result.Timelines = append(p.result.Timelines, timeline.OfFact(step.Step, path, wants, got)...)
	}
}

func (p *Play) expect(evidence result.Evidence, at result.Origin, subject string, want any, got json.RawMessage) {
	if p.purpose != transcript.Cleanup {
		p.transcript.Expectations = append(p.transcript.Expectations, transcript.Expectation{
			Fact: evidence.ID, Weak: evidence.Grade.Weak(), Subject: subject, Want: want, Step: at.Step, Key: at.Key, Operation: at.Operation, Got: got,
			Calls: len(p.transcript.Calls), Observations: len(p.transcript.Observations),
		})
	}
}

// report notes that some evidence was checked, and the differences from it, if any.
func (p *Play) report(evidence result.Evidence, differences ...result.Difference) {
	if p.purpose == transcript.Cleanup {
		return
	}
	listed := evidence
	listed.Advice = evidence.Grade.Weak() && p.target.Kind == target.KindEmulator
	if evidence.Kind != "" && !slices.Contains(p.result.Evidence, listed) {
		p.result.Evidence = append(p.result.Evidence, listed)
	}
	for _, difference := range differences {
		difference.Evidence, difference.Advice = evidence, listed.Advice && difference.Kind != result.Broken
		p.result.Differences = append(p.result.Differences, difference)
	}
}

// Stop reports a difference after which the scenario cannot go on. It does not return.
func (p *Play) Stop(evidence result.Evidence, difference result.Difference) {
	difference.Stopped = true
	p.report(evidence, difference)
	panic(stop{})
}

// Control calls a control route of the emulator. See [target.Target.Control].
func (p *Play) Control(method, route string, body, reply any) {
	if err := p.target.Control(p.ctx, method, route, body, reply); err != nil {
		p.Stop(result.Evidence{}, broken(p.Step("control"), "control route failed", err))
	}
}

func broken(origin result.Origin, cause string, detail error) result.Difference {
	difference := origin.Difference(result.Broken)
	difference.Got, difference.Message = result.JSON(cause), detail.Error()
	return difference
}
