package engine

import (
	"errors"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/emulator/internal/stackpolicy"
)

// run is the work under way on one stack.
type run struct {
	engine    *Engine
	stack     *Stack
	operation *Operation
	options   Options
	// parent is the run of the parent stack, when that drives this one.
	parent *run
	// policy is nil unless a stack policy governs the run.
	policy *stackpolicy.Policy

	// undoing says that what is deleted was made by the operation that is being rolled back.
	undoing bool
	// stopped says that nothing new may start, and that what is in flight is to be cancelled.
	stopped bool
	// cause is why the run was stopped from outside.
	cause error
	// failedItself says that a resource failed, and was not only cancelled.
	failedItself bool
	finished     bool
	failures     struct{ create, update, delete, imports, exports []string }
}

// newRun makes a run the stack's present one.
func (e *Engine) newRun(s *Stack, options Options, parent *run) *run {
	s.run = &run{engine: e, stack: s, operation: s.latestOperation(), options: options, parent: parent}
	return s.run
}

// start carries a run out in a task of its own.
func (r *run) start(body func(*sim.Task)) {
	r.engine.scheduler.Go(func(t *sim.Task) {
		// The last operation's virtual time may have run ahead of the clock. Starting behind it would
		// put a nested stack's events before its parent's.
		t.SkipTo(r.stack.Events[len(r.stack.Events)-1].Time)
		t.Step()
		body(t)
		r.finish()
	})
}

func (r *run) finish() {
	r.finished = true
	if r.stack.run == r {
		r.stack.run = nil
	}
	r.stack.changed.Raise()
}

// superseded reports whether a delete has taken the stack over.
func (r *run) superseded() bool { return r.stack.run != r }

// stop cancels the run, and the runs of nested stacks that it drives.
func (r *run) stop() {
	r.stopped = true
	r.stack.changed.Raise()
	for _, id := range r.stack.resourceIDs() {
		if child := r.stack.Resources[id].child; child != nil && child.run != nil && child.run.parent == r {
			child.run.stop()
		}
	}
}

func (r *run) stopBecause(cause error) {
	r.cause = cause
	r.stop()
}

// failure returns AWS's summary of what failed, trailing space included, or nil.
func (r *run) failure() error {
	if r.cause != nil {
		return r.cause
	}
	summary := failedTo("create", r.failures.create) + failedTo("update", r.failures.update) +
		failedTo("delete", r.failures.delete) + failedTo("export", r.failures.exports) + failedTo("import", r.failures.imports)
	switch {
	case summary != "":
		return errors.New(summary)
	case r.stopped:
		return errors.New("Initiated by parent stack")
	}
	return nil
}

func failedTo(verb string, logicalIDs []string) string {
	if len(logicalIDs) == 0 {
		return ""
	}
	return "The following resource(s) failed to " + verb + ": [" + strings.Join(logicalIDs, ", ") + "]. "
}

// Busy reports whether an operation is under way on the stack.
func (s *Stack) Busy() bool { return s.run != nil }

// AwaitEnd blocks a task of the stack's own account until no operation is under way on the stack.
func (s *Stack) AwaitEnd(t *sim.Task) { t.Await(&s.changed, func() bool { return !s.Busy() }) }
