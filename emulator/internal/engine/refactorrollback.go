package engine

import (
	"errors"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// rollBack returns every resource to the stack that it came from. It does so even for one whose
// rollback fails, which may then still have the other stack's tags.
func (x *refactoring) rollBack(t *sim.Task, cause error) {
	x.execution, x.reason = types.StackRefactorExecutionStatusRollbackInProgress, cause.Error()
	for _, p := range x.Parts {
		forward := x.runs[p]
		x.runs[p] = x.beginRollback(p, forward)
		if x.runs[p].undoing = true; forward.stack.run == x.runs[p] {
			forward.finish()
		} else {
			defer forward.finish() // the delete that has taken the stack over waits for this
		}
	}
	t.Step()
	if x.switched {
		x.each(t, x.undoImport)
		x.switchBack()
	}
	x.each(t, x.undoExport)
	status := types.StackRefactorExecutionStatusRollbackComplete
	for _, p := range x.Parts {
		if err := x.runs[p].failure(); err != nil {
			status, x.reason = types.StackRefactorExecutionStatusRollbackFailed, p.blame(err).Error()
		}
		x.endRollback(t, p)
	}
	x.execution = status
}

func (x *refactoring) beginRollback(p *RefactorPart, forward *run) *run {
	e, s := x.engine, p.stack
	switch {
	case forward.superseded():
		return &run{engine: e, stack: s, operation: forward.operation}
	case p.creates:
		e.beginOperation(s, types.OperationTypeRollback, Token{})
		e.transition(s, rollbackInProgress, x.reason)
	default:
		e.beginUpdateRollback(s, types.OperationTypeRollback, forward.options.Token, x.reason)
	}
	return e.newRun(s, Options{}, nil)
}

func (x *refactoring) undoImport(t *sim.Task, m *moving) {
	if m.importing {
		m.stuck = x.runs[m.To.RefactorPart].newJob(t, m.arrived).undoHalfMove(types.ResourceStatusImportRollbackInProgress,
			types.ResourceStatusImportRollbackFailed, types.ResourceStatusImportRollbackComplete, func() error { return nil })
	}
}

func (x *refactoring) switchBack() {
	for _, m := range x.moving {
		x.engine.takeOut(m.To.stack, m.arrived)
	}
	for _, m := range x.moving {
		m.left.tags, m.left.Updated = m.arrived.tags, m.arrived.Updated
		x.engine.putIn(m.From.stack, m.left)
	}
}

func (x *refactoring) undoExport(t *sim.Task, m *moving) {
	if !m.exporting {
		return
	}
	j := x.runs[m.From.RefactorPart].newJob(t, m.left)
	err := j.undoHalfMove(types.ResourceStatusExportRollbackInProgress, types.ResourceStatusExportRollbackFailed,
		types.ResourceStatusExportRollbackComplete, func() error {
			if m.stuck != nil || !m.importing || !m.arrived.undo.tagged || !x.engine.exists(m.left) {
				return m.stuck
			}
			return j.retag(j.stack.stable.resources[m.left.LogicalID].tags)
		})
	if err != nil { // ContinueUpdateRollback can try again, or skip it
		m.left.undo = undo{step: plan.Update, failed: true}
	}
}

// undoHalfMove undoes one half of a move.
func (j *job) undoHalfMove(inProgress, failed, complete types.ResourceStatus, work func() error) error {
	err := j.applyFaults(fault.Rollback, fault.Start)
	if err == nil {
		j.report(inProgress, "")
		j.task.Step()
		err = j.withFaults(fault.Rollback, work)
	}
	j.task.Step()
	if err != nil {
		j.failures.update = append(j.failures.update, j.resource.LogicalID)
		j.report(failed, j.explain(err))
		return errors.New(j.explain(err))
	}
	j.report(complete, "")
	return nil
}

func (x *refactoring) endRollback(t *sim.Task, p *RefactorPart) {
	e, s, r := x.engine, p.stack, x.runs[p]
	switch err := r.failure(); {
	case r.superseded():
	case err != nil && p.creates:
		e.transition(s, rollbackFailed, err.Error())
	case err != nil:
		e.transition(s, updateRollbackFailed, err.Error())
	case p.creates:
		e.keepImports(s, nil)
		e.transition(s, rollbackComplete, "")
	default:
		r.restoreAndCleanUp(t)
	}
	r.finish()
}
