package play

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/invariant"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/lag"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/xmltree"
)

// Keeper tracks what one play creates, and removes it.
type Keeper interface {
	// Before sees a call before it is sent. An error stops the scenario.
	Before(ctx context.Context, call transcript.Call) error
	// After sees the call again, with its reply if one came.
	After(call transcript.Call)
	// CleanUp runs last, even after an interrupt.
	CleanUp(ctx context.Context) error
}

// Player plays scenarios on a target.
type Player struct {
	Target *target.Target
	// Invariants says to check them on every reply of CloudFormation, clean-up's included.
	Invariants bool
	// Detour, if set, sends the requests. It serves one play only.
	Detour Detour
	// NewKeeper is given the transcript of a play that is about to start.
	NewKeeper func(*transcript.Transcript) Keeper
}

// Attempt is a finished play.
type Attempt struct {
	Transcript *transcript.Transcript
	// Result has the calls, the evidence and the differences found on the way.
	// It knows nothing of snapshots or markers, and has no outcome yet.
	Result result.Scenario
	// Fatal, if set, says why no further scenario can run.
	Fatal error
}

// Play runs the body of a scenario and cleans up after it, whatever happens.
func (pl *Player) Play(ctx context.Context, id string, body func(*Play)) Attempt {
	started, ctx := time.Now(), lag.Remember(ctx)
	record := &transcript.Transcript{Scenario: id, Identity: pl.Target.Identity}
	p := &Play{
		ctx: ctx, target: pl.Target, detour: pl.detour(), keeper: pl.NewKeeper(record), transcript: record,
		steps: counter{}, changes: counter{}, phase: "at the start",
	}
	var monitor *invariant.Monitor
	if pl.Invariants {
		monitor = invariant.NewMonitor(record.Identity)
		p.ctx = sdkcall.Watch(ctx, func(request sdkcall.Request, status int, body *xmltree.Body) {
			if operation, ok := strings.CutPrefix(request.Operation, "cloudformation."); ok {
				call := invariant.Call{Operation: operation, Input: request.Input, After: len(p.result.Calls), Cleanup: p.purpose == transcript.Cleanup}
				monitor.See(call, status, body)
			}
		})
	}
	record.Stopped = !p.finishes(func() { body(p) })
	p.cleanUp()
	if monitor != nil {
		p.result.Invariants = monitor.Finish()
	}
	p.result.Seconds = time.Since(started).Seconds()
	return Attempt{record, p.result, p.fatal}
}

// finishes runs part of a scenario, and reports whether it reached its end.
func (p *Play) finishes(part func()) (finished bool) {
	defer func() {
		cause := recover()
		if _, stopped := cause.(stop); cause == nil || stopped {
			return
		}
		difference := broken(result.Origin{Step: "scenario"}, "a mistake in the scenario", fmt.Errorf("%v (%s)", cause, panicSite()))
		difference.Stopped = true
		p.result.Differences = append(p.result.Differences, difference)
	}()
	part()
	return true
}

// panicSite lists the scenario's own lines on the stack of a panic.
func panicSite() string {
	counters := make([]uintptr, 32)
	frames := runtime.CallersFrames(counters[:runtime.Callers(3, counters)])
	var sites []string
	for frame, more := frames.Next(); more && !strings.HasSuffix(frame.Function, ".finishes"); frame, more = frames.Next() {
		if !strings.HasPrefix(frame.Function, "runtime.") && !strings.Contains(frame.Function, "cfn-parity/harness") {
			sites = append(sites, fmt.Sprintf("%s:%d", filepath.Base(frame.File), frame.Line))
		}
	}
	return "at " + strings.Join(sites, ", from ")
}

// stalledGrace is all the time that clean-up gets on an emulator that has
// already used up its patience once.
const stalledGrace = 2 * time.Second

func (p *Play) cleanUp() {
	onAWS := p.target.Kind == target.KindAWS
	ctx := context.WithoutCancel(p.ctx)
	if !onAWS {
		limit := p.target.Patience
		if p.stalled {
			limit = min(limit, stalledGrace)
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	p.ctx, p.purpose = ctx, transcript.Cleanup
	for _, cleanup := range slices.Backward(p.deferred) {
		p.finishes(cleanup)
	}
	if err := p.keeper.CleanUp(ctx); err != nil {
		difference := broken(result.Origin{Step: "clean-up"}, "resources were left behind", err)
		difference.Advice = !onAWS
		p.result.Differences = append(p.result.Differences, difference)
	}
}
