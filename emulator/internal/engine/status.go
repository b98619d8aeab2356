package engine

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

const (
	unborn                 types.StackStatus = ""
	reviewInProgress                         = types.StackStatusReviewInProgress
	createInProgress                         = types.StackStatusCreateInProgress
	createComplete                           = types.StackStatusCreateComplete
	createFailed                             = types.StackStatusCreateFailed
	rollbackInProgress                       = types.StackStatusRollbackInProgress
	rollbackComplete                         = types.StackStatusRollbackComplete
	rollbackFailed                           = types.StackStatusRollbackFailed
	updateInProgress                         = types.StackStatusUpdateInProgress
	updateCleanup                            = types.StackStatusUpdateCompleteCleanupInProgress
	updateComplete                           = types.StackStatusUpdateComplete
	updateFailed                             = types.StackStatusUpdateFailed
	updateRollingBack                        = types.StackStatusUpdateRollbackInProgress
	updateRollbackCleanup                    = types.StackStatusUpdateRollbackCompleteCleanupInProgress
	updateRollbackComplete                   = types.StackStatusUpdateRollbackComplete
	updateRollbackFailed                     = types.StackStatusUpdateRollbackFailed
	importInProgress                         = types.StackStatusImportInProgress
	importComplete                           = types.StackStatusImportComplete
	importRollingBack                        = types.StackStatusImportRollbackInProgress
	importRollbackComplete                   = types.StackStatusImportRollbackComplete
	importRollbackFailed                     = types.StackStatusImportRollbackFailed
	deleteInProgress                         = types.StackStatusDeleteInProgress
	deleteComplete                           = types.StackStatusDeleteComplete
	deleteFailed                             = types.StackStatusDeleteFailed
)

// Transitions lists, for each status, those that can follow it.
func Transitions() map[types.StackStatus][]types.StackStatus { return transitions }

var transitions = map[types.StackStatus][]types.StackStatus{
	unborn:           {reviewInProgress, createInProgress},
	reviewInProgress: {createInProgress, importInProgress, deleteInProgress},

	createInProgress:   {createComplete, createFailed, rollbackInProgress, deleteInProgress},
	createComplete:     {updateInProgress, importInProgress, deleteInProgress},
	createFailed:       {updateInProgress, rollbackInProgress, deleteInProgress},
	rollbackInProgress: {rollbackComplete, rollbackFailed},
	rollbackComplete:   {deleteInProgress},
	rollbackFailed:     {deleteInProgress},

	updateInProgress: {updateCleanup, updateFailed, updateRollingBack},
	updateComplete:   {updateInProgress, importInProgress, deleteInProgress},
	// A stack that was never complete has only the rollback of its creation to go to.
	updateFailed:           {updateInProgress, updateRollingBack, rollbackInProgress, deleteInProgress},
	updateRollbackComplete: {updateInProgress, importInProgress, deleteInProgress},
	updateRollbackFailed:   {updateRollingBack, deleteInProgress},

	// A nested stack waits in these three for its parent, which may update it again, roll it back
	// or delete it.
	updateCleanup:         {updateComplete, updateInProgress, updateRollingBack, deleteInProgress},
	updateRollingBack:     {updateRollbackCleanup, updateRollbackFailed, deleteInProgress},
	updateRollbackCleanup: {updateRollbackComplete, deleteInProgress},

	importInProgress:       {importComplete, importRollingBack},
	importComplete:         {updateInProgress, importInProgress, deleteInProgress},
	importRollingBack:      {importRollbackComplete, importRollbackFailed},
	importRollbackComplete: {updateInProgress, importInProgress, deleteInProgress},
	importRollbackFailed:   {deleteInProgress},

	// A delete that is cancelled, because an export is in use, returns to where it began.
	deleteInProgress: {
		deleteComplete, deleteFailed,
		createComplete, updateComplete, updateFailed, updateRollbackComplete, updateRollbackFailed,
		importComplete, importRollbackComplete, importRollbackFailed,
	},
	deleteFailed: {deleteInProgress},
}

const (
	userInitiated = "User Initiated"
	transformed   = "Transformation succeeded"
)

// transition is the only place where a stack's status changes, and it always emits the event.
func (e *Engine) transition(s *Stack, to types.StackStatus, reason string) {
	if !slices.Contains(transitions[s.status], to) {
		panic(fmt.Sprintf("stack %s cannot go from %s to %s", s.Name, s.status, to))
	}
	from := s.status
	s.status = to
	at := e.announce(s, reason)
	switch {
	case to == rollbackInProgress || to == deleteInProgress:
		s.Deleted = at
	case from == deleteInProgress && to != deleteComplete && to != deleteFailed:
		s.Deleted = time.Time{}
	}
	if !s.inProgress() {
		cancelledDelete := from == deleteInProgress && to != deleteComplete
		s.endOperation(!strings.HasSuffix(string(to), "_FAILED") && !cancelledDelete, at)
	}
}

// announce emits an event of the stack's present status, and returns its time.
func (e *Engine) announce(s *Stack, reason string) time.Time {
	s.reason = reason
	return e.record(s, &Event{
		Time: e.scheduler.Now(), uuid: e.env.IDs.UUID(), Own: true, Operation: s.latestOperation(),
		LogicalID: s.Name, PhysicalID: s.ID, Type: stackType, Status: string(s.status), Reason: reason,
	})
}

func (s *Stack) is(statuses ...types.StackStatus) bool { return slices.Contains(statuses, s.status) }

func (s *Stack) isStable() bool {
	return s.is(createComplete, updateComplete, updateRollbackComplete, importComplete, importRollbackComplete)
}

func (s *Stack) inProgress() bool { return strings.HasSuffix(string(s.status), "_IN_PROGRESS") }

// waitsForParent reports whether a nested stack is between two phases of its parent's update.
func (s *Stack) waitsForParent() bool {
	return s.run == nil && s.is(updateCleanup, updateRollingBack, updateRollbackCleanup)
}

func (s *Stack) cannotUpdate() error {
	return apierr.Validation("Stack:%s is in %s state and can not be updated.", s.ID, s.status)
}
