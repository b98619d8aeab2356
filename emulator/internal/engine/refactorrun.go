package engine

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// refactoring is the execution of a refactor: one task that drives a run on each of its stacks.
//
// Every resource is exported, then all change stacks at one moment, then each is imported. So a
// resource is always in exactly one stack, and two can swap their logical ids.
type refactoring struct {
	*Refactor
	engine *Engine
	runs   map[*RefactorPart]*run
	moving []*moving
	// switched says that the resources are in their new stacks.
	switched bool
}

// moving is a move under way.
type moving struct {
	*Move
	// left and arrived are the resource as its old stack and its new one have it.
	left, arrived *Resource
	// exporting and importing say which of the two have begun. stuck is why the rollback failed.
	exporting, importing bool
	stuck                error
}

// ExecuteRefactor starts to move the resources.
func (e *Engine) ExecuteRefactor(r *Refactor) error {
	if status, _ := r.ExecutionStatus(); status != types.StackRefactorExecutionStatusAvailable {
		return apierr.Validation("Stack refactor [%s] cannot be executed in its current execution status of [%s]", r.ID, status)
	}
	for _, p := range r.Parts {
		if err := e.checkHooks(createOrUpdate(p.creates), p.Name, p.Settings, func() []*plan.Step { return nil }); err != nil {
			return err
		}
	}
	switch err := cmp.Or(r.checkStacks(), r.checkMovedStacks()); {
	case err == nil:
		e.startRefactor(r)
	case apierr.IsNotImplemented(err):
		return err
	default: // the refactor fails, not the call
		r.execution, r.reason = types.StackRefactorExecutionStatusExecuteFailed, err.Error()
	}
	return nil
}

func (e *Engine) startRefactor(r *Refactor) {
	r.execution = types.StackRefactorExecutionStatusExecuteInProgress
	x := &refactoring{Refactor: r, engine: e, runs: map[*RefactorPart]*run{}}
	for _, move := range r.Moves {
		x.moving = append(x.moving, &moving{Move: move, left: move.From.before()})
	}
	for _, p := range r.Parts {
		if p.creates {
			p.stack.outdateChangeSets()
			x.runs[p] = e.beginCreate(p.stack, p.Settings, plan.Plan{}, Options{}, nil).run
		} else {
			x.runs[p] = e.beginUpdate(p.stack, p.Settings, plan.Plan{}, Options{}, nil).run
		}
		x.watch(x.runs[p])
	}
	e.scheduler.Go(x.execute)
}

// watch stops every stack's run when one stops, as when a user cancels that stack's update.
func (x *refactoring) watch(watched *run) {
	x.engine.scheduler.Go(func(t *sim.Task) {
		t.Await(&watched.stack.changed, func() bool { return watched.stopped || watched.finished })
		for _, p := range x.Parts {
			if r := x.runs[p]; !watched.finished && !r.stopped {
				r.stop()
			}
		}
	})
}

func (x *refactoring) execute(t *sim.Task) {
	for _, p := range x.Parts {
		t.SkipTo(p.stack.Events[len(p.stack.Events)-1].Time)
	}
	t.Step()
	if x.each(t, x.export); x.stopCause() == nil {
		x.switchStacks()
		x.each(t, x.receive)
	}
	err := x.stopCause()
	if err == nil {
		err = x.commit()
	}
	if err == nil {
		x.complete(t)
	} else {
		x.rollBack(t, err)
	}
	for _, p := range x.Parts {
		x.runs[p].finish()
	}
}

// each works on every move at once.
func (x *refactoring) each(t *sim.Task, work func(*sim.Task, *moving)) {
	ids, byID := make([]string, len(x.moving)), make(map[string]*moving, len(x.moving))
	for i, m := range x.moving {
		ids[i] = strconv.Itoa(i)
		byID[ids[i]] = m
	}
	everything := &run{engine: x.engine}
	everything.walk(t, dependenciesFirst(ids, func(string) []string { return nil }), func(t *sim.Task, id string) bool {
		work(t, byID[id])
		return true
	})
}

// stopCause returns why the refactor cannot go on, or nil. A stack's own failure explains the others'.
func (x *refactoring) stopCause() error {
	var cause error
	for _, p := range x.Parts {
		switch r := x.runs[p]; {
		case r.superseded():
			return p.blame(errors.New("Stack was deleted."))
		case r.failedItself || r.cause != nil:
			cause = cmp.Or(cause, p.blame(r.failure()))
		}
	}
	return cause
}

func (x *refactoring) export(t *sim.Task, m *moving) {
	j := x.runs[m.From.RefactorPart].newJob(t, m.left)
	m.exporting = j.runHalfMove(fault.Export, types.ResourceStatusExportInProgress, types.ResourceStatusExportFailed,
		types.ResourceStatusExportComplete, func() error { return nil })
}

func (x *refactoring) receive(t *sim.Task, m *moving) {
	j := x.runs[m.To.RefactorPart].newJob(t, m.arrived)
	m.importing = j.runHalfMove(fault.Import, types.ResourceStatusImportInProgress, types.ResourceStatusImportFailed,
		types.ResourceStatusImportComplete, func() error {
			m.arrived.undo.tagged = true
			return j.retag(m.To.Definition.Tags)
		})
}

// runHalfMove runs one half of a move, and reports whether that left any event.
func (j *job) runHalfMove(action fault.Action, inProgress, failed, complete types.ResourceStatus, work func() error) (began bool) {
	err := j.applyFaults(action, fault.Start)
	if j.stopped {
		return false
	}
	if err == nil {
		j.report(inProgress, "")
	}
	j.task.Step()
	if err == nil {
		err = j.withFaults(action, work)
	}
	if err != nil {
		j.failMove(failed, err)
		return true
	}
	j.task.Step()
	j.report(complete, "")
	return true
}

// withFaults does some work between the moments at which a fault can strike it.
func (j *job) withFaults(action fault.Action, work func() error) error {
	if err := j.applyFaults(action, fault.Check, fault.Call); err != nil {
		return err
	}
	if err := work(); err != nil {
		return err
	}
	return j.applyFaults(action, fault.End)
}

func (x *refactoring) switchStacks() {
	for _, m := range x.moving {
		x.engine.takeOut(m.From.stack, m.left)
	}
	for _, m := range x.moving {
		arrived := *m.left
		arrived.LogicalID, m.arrived = m.To.LogicalID, &arrived
		x.engine.putIn(m.To.stack, m.arrived)
	}
	x.switched = true
}

func (e *Engine) takeOut(s *Stack, res *Resource) {
	e.letGo(s, res)
	delete(s.Resources, res.LogicalID)
}

func (e *Engine) putIn(s *Stack, res *Resource) {
	s.Resources[res.LogicalID] = res
	e.hold(s, res)
	if res.child != nil {
		res.child.place(s, res.LogicalID)
	}
}

// complete ends the refactor a little before its stacks, as on AWS.
func (x *refactoring) complete(t *sim.Task) {
	x.execution = types.StackRefactorExecutionStatusExecuteComplete
	for _, m := range x.moving {
		m.arrived.undo = undo{}
	}
	for _, p := range x.Parts {
		if p.creates {
			x.runs[p].settleCreate(nil)
			x.runs[p].finish()
		} else {
			x.engine.transition(p.stack, updateCleanup, "")
		}
	}
	t.Step()
	for _, p := range x.Parts {
		if !p.creates {
			x.runs[p].cleanUp(t)
			x.runs[p].finish()
		}
	}
}
