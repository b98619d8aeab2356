package stackset

import (
	"cmp"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Operation is one change to some of a set's instances.
type Operation struct {
	ID string
	// Serial is greater for an operation that was asked for later.
	Serial         int
	Action         types.StackSetOperationAction
	Status         types.StackSetOperationStatus
	Preferences    types.StackSetOperationPreferences
	RetainStacks   *bool
	Created, Ended time.Time
	// Results has one for each instance, from the moment that the operation leaves the queue.
	Results []*Result
	// Failed counts the results that have failed.
	Failed int
	// Lacking is the 501 that an instance met. No tolerance covers it, since AWS might have succeeded.
	Lacking error

	set   *Set
	token engine.Token
	// places are those that were asked for. An operation on the whole set conflicts with every other.
	places   []Place
	wholeSet bool
	// settings are those that it deploys. An update of the set brings its own. Any other operation takes the set's when it begins.
	settings *Settings
	// begin makes the results, with addResults. work then does the operation's job in one result's place.
	begin func(*Operation)
	work  func(*sim.Task, *Operation, *Result) outcome
	// toleranceExceeded says that more instances have failed in some region than are tolerated.
	toleranceExceeded bool
	ended             sim.Signal
}

// Result is what an operation did in one place.
type Result struct {
	Place
	// Serial is its position among the operation's results.
	Serial int
	Status types.StackSetOperationResultStatus
	Reason string
	Gate   *types.AccountGateResult
	// Drift is set once a detection has been to the place.
	Drift *Drift

	instance *Instance
}

// Roles returns the administration role and the execution role that the operation uses.
func (op *Operation) Roles() (administration, execution string) {
	settings := cmp.Or(op.settings, op.set.Settings)
	return settings.AdministrationRole, settings.ExecutionRole
}

// Operations lists the operations that are remembered, the oldest first.
func (set *Set) Operations() []*Operation { return set.operations }

// Operation finds an operation.
func (set *Set) Operation(id string) (*Operation, error) {
	if op := set.byID[id]; op != nil {
		return op, nil
	}
	return nil, notFound("OperationNotFoundException", "Operation %s not found for StackSet %s", id, set.ARN)
}

// startedBy returns the operation that the same request has already started, or nil. An id that came
// with another request is refused.
func (set *Set) startedBy(token engine.Token) (*Operation, error) {
	op := set.byID[token.Text]
	if op != nil && op.token != token {
		return nil, conflict("OperationIdAlreadyExistsException", "Operation %s already exists for StackSet %s", op.ID, set.ARN)
	}
	return op, nil
}

func (set *Set) checkIdle() error {
	if len(set.running) == 0 { // and then nothing is queued either
		return nil
	}
	return conflict("OperationInProgressException", "Another Operation on StackSet %s is in progress: %s", set.ARN, set.running[0].ID)
}

// submit starts an operation, or queues it. Reading its request may have called out, so it looks at the set again.
func (s *Service) submit(set *Set, op *Operation, preferences *types.StackSetOperationPreferences) (*Operation, error) {
	if earlier, err := set.startedBy(op.token); earlier != nil || err != nil {
		return earlier, err
	}
	if preferences != nil {
		op.Preferences = *preferences
	}
	switch err := checkPreferences(op.Preferences); {
	case err != nil:
		return nil, err
	case set.Deleted:
		return nil, setNotFound(set.Name)
	case !set.Managed && len(set.running) > 0:
		return nil, set.checkIdle()
	case len(set.queued) >= maxQueued:
		return nil, apierr.New("LimitExceededException", "Limit of %d queued operations has been exceeded", maxQueued)
	}
	set.started++
	op.set, op.Serial, op.Status, op.Created = set, set.started, types.StackSetOperationStatusQueued, s.Scheduler.Now()
	if op.ID = op.token.Text; op.ID == "" {
		op.ID = s.env.IDs.UUID()
	}
	set.byID[op.ID], set.operations, set.queued = op, append(set.operations, op), append(set.queued, op)
	s.startQueued(set)
	return op, nil
}

// startQueued starts operations in the order of their requests, up to the first that must wait.
func (s *Service) startQueued(set *Set) {
	for len(set.queued) > 0 && !set.conflictsWith(set.queued[0]) {
		op := set.queued[0]
		set.queued, set.running = set.queued[1:], append(set.running, op)
		op.Status, op.settings = types.StackSetOperationStatusRunning, cmp.Or(op.settings, set.Settings)
		op.begin(op)
		s.Scheduler.Go(func(t *sim.Task) {
			s.rollOut(t, op)
			s.finish(op)
		})
	}
}

// conflictsWith reports whether a running operation is about an instance that op is about.
func (set *Set) conflictsWith(op *Operation) bool {
	if len(set.running) == 0 {
		return false
	}
	return op.wholeSet || set.running[0].wholeSet || slices.ContainsFunc(op.places, func(place Place) bool {
		instance := set.instances[place]
		return instance != nil && set.byID[instance.LastOperation] != nil && set.byID[instance.LastOperation].Ended.IsZero()
	})
}

// addResults gives the operation a result for each of its places where find gives an instance.
func (op *Operation) addResults(find func(Place) *Instance) {
	for _, place := range op.places {
		if instance := find(place); instance != nil {
			op.Results = append(op.Results, &Result{
				Place: place, Serial: len(op.Results), Status: types.StackSetOperationResultStatusPending, instance: instance,
			})
			instance.LastOperation = op.ID
			op.mark(instance, types.StackInstanceDetailedStatusPending, "")
		}
	}
}

// mark sets an instance's status. A detection of drift leaves it as it is.
func (op *Operation) mark(instance *Instance, detail types.StackInstanceDetailedStatus, reason string) {
	if op.Action != types.StackSetOperationActionDetectDrift {
		instance.mark(detail, reason)
	}
}

// finish cancels what never began, and lets the queue move on.
func (s *Service) finish(op *Operation) {
	reason := "Cancelled since failure tolerance has exceeded"
	switch {
	case op.Status != types.StackSetOperationStatusRunning:
		op.Status, reason = types.StackSetOperationStatusStopped, "Cancelled since the operation was stopped"
	case op.toleranceExceeded:
		op.Status = types.StackSetOperationStatusFailed
	default:
		op.Status = types.StackSetOperationStatusSucceeded
	}
	for _, result := range op.Results {
		if result.Status == types.StackSetOperationResultStatusPending {
			result.Status, result.Reason = types.StackSetOperationResultStatusCancelled, reason
			op.mark(result.instance, types.StackInstanceDetailedStatusCancelled, reason)
		}
	}
	op.Ended, op.places = s.Scheduler.Now(), nil
	if op.Ended.Before(op.Created) { // a task that was due earlier may run after the request
		op.Ended = op.Created
	}
	if op.Action == types.StackSetOperationActionDetectDrift && op.Results != nil {
		op.set.LastDetection = op
	}
	op.ended.Raise()
	op.set.retire(op)
	s.startQueued(op.set)
}

// retire takes a finished operation off the lists, and forgets the oldest.
func (set *Set) retire(op *Operation) {
	if i := slices.Index(set.running, op); i >= 0 {
		set.running = slices.Delete(set.running, i, i+1)
	} else {
		set.queued = slices.DeleteFunc(set.queued, func(other *Operation) bool { return other == op })
	}
	for len(set.operations)-len(set.running)-len(set.queued) > maxRemembered && !set.operations[0].Ended.IsZero() {
		delete(set.byID, set.operations[0].ID)
		set.operations[0], set.operations = nil, set.operations[1:]
	}
}

// Stop cancels what an operation has not begun. The stacks that are under way run to their end.
func (s *Service) Stop(nameOrID, operationID string) error {
	set, err := s.Set(nameOrID)
	if err != nil {
		return err
	}
	op, err := set.Operation(operationID)
	if err != nil {
		return err
	}
	switch op.Status {
	case types.StackSetOperationStatusRunning, types.StackSetOperationStatusStopping:
		op.Status = types.StackSetOperationStatusStopping
	case types.StackSetOperationStatusQueued:
		s.finish(op)
	default:
		return apierr.New("InvalidOperationException", "Operation %s cannot be stopped, since it is %s", op.ID, op.Status)
	}
	return nil
}
