package engine

import (
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Deletion is what DeleteStack asks for.
type Deletion struct {
	Token  Token
	Retain []string
	Mode   types.DeletionMode
}

// Delete starts to delete a stack. Asking again while it goes, or once it is gone, does nothing.
func (e *Engine) Delete(s *Stack, request Deletion) error {
	if s.is(deleteInProgress, deleteComplete) {
		return nil
	}
	if err := s.checkDeletion(request); err != nil {
		return err
	}
	if err := e.checkHooks("DELETE", s.Name, s.Settings, s.deletions); err != nil {
		return err
	}
	keep := func(id string) bool { return slices.Contains(request.Retain, id) }
	if request.Mode == types.DeletionModeForceDeleteStack {
		// All that is left either failed to delete or is needed by something that did.
		keep = func(string) bool { return true }
	}
	s.DeletionMode, s.unseen = request.Mode, true
	e.startDelete(s, request.Token, keep)
	return nil
}

func (e *Engine) startDelete(s *Stack, token Token, keep func(logicalID string) bool) {
	from, interrupted := s.status, s.run
	if interrupted != nil {
		interrupted.stop()
	}
	r := e.beginDelete(s, Options{Token: token}, userInitiated, nil)
	r.start(func(t *sim.Task) {
		t.Await(&s.changed, func() bool { return interrupted == nil || interrupted.finished })
		r.delete(t, from, keep)
	})
}

func (s *Stack) checkDeletion(request Deletion) error {
	if s.Protected() && !s.released {
		return apierr.Validation("Stack [%s] cannot be deleted while TerminationProtection is enabled", s.Name)
	}
	if s.inProgress() && !s.is(createInProgress, reviewInProgress) {
		return s.cannotDelete()
	}
	if len(request.Retain) > 0 && !s.is(deleteFailed) {
		return apierr.Validation("Invalid operation on stack [%s]. When you delete a stack, specify which resources "+
			"to retain only when the stack is in the DELETE_FAILED state.", s.ID)
	}
	if request.Mode == types.DeletionModeForceDeleteStack && !s.is(deleteFailed) {
		return apierr.Validation("Invalid operation on stack [%s]. You can activate DeletionMode FORCE_DELETE_STACK "+
			"in a delete stack operation only when the stack is in the DELETE_FAILED state.", s.ID)
	}
	for _, id := range request.Retain {
		if res := s.Resources[id]; res == nil || res.Status == types.ResourceStatusDeleteComplete {
			return apierr.Validation("The specified resources to retain must be in a valid state. " +
				"Do not specify resources that are in the DELETE_COMPLETE state.")
		}
	}
	return nil
}

func (s *Stack) cannotDelete() error {
	return apierr.Validation("Stack [%s] cannot be deleted while in status %s", s.Name, s.status)
}

func (s *Stack) deleting() bool { return s.is(deleteInProgress, deleteFailed, deleteComplete) }

func keepNone(string) bool { return false }

func (e *Engine) beginDelete(s *Stack, options Options, reason string, parent *run) *run {
	e.beginOperation(s, types.OperationTypeDeleteStack, options.Token)
	e.transition(s, deleteInProgress, reason)
	return e.newRun(s, options, parent)
}

// delete empties and removes the stack. If an export is in use, it returns to the status it came from.
func (r *run) delete(t *sim.Task, from types.StackStatus, keep func(logicalID string) bool) {
	e, s := r.engine, r.stack
	if err := e.checkExportNames(s, nil); err != nil {
		e.transition(s, from, err.Error())
		return
	}
	e.withdrawExports(s)
	e.dropPendingChangeSets(s)
	s.ChangeSet = nil
	if err := r.removeAll(t, keep); err != nil {
		e.transition(s, deleteFailed, err.Error())
		return
	}
	s.stable, s.steps = nil, nil
	e.keepImports(s, nil)
	e.transition(s, deleteComplete, "")
	e.retire(s)
}
