package engine

import (
	"errors"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/emulator/internal/stackpolicy"
)

// NewStack is what CreateStack asks for.
type NewStack struct {
	Name, ID string
	Settings
	Options
	Policy           *stackpolicy.Policy
	Protected        bool
	TimeoutInMinutes *int32
}

// Create starts to create a stack.
func (e *Engine) Create(request NewStack) (*Operation, error) {
	firstSteps := func() []*plan.Step { return e.plan(&Stack{}, request.Definition).Steps }
	if err := e.checkHooks("CREATE", request.Name, request.Settings, firstSteps); err != nil {
		return nil, err
	}
	s, err := e.addStack(request.Name, request.ID, nil)
	if err != nil {
		return nil, err
	}
	s.Policy, s.protected, s.TimeoutInMinutes = request.Policy, request.Protected, request.TimeoutInMinutes
	d := e.beginCreate(s, request.Settings, e.plan(s, request.Definition), request.Options, nil)
	d.start(d.create)
	return d.operation, nil
}

func (e *Engine) beginCreate(s *Stack, settings Settings, steps plan.Plan, options Options, parent *run) deployment {
	s.Settings, s.Options = settings, options
	e.beginOperation(s, types.OperationTypeCreateStack, options.Token)
	e.transition(s, createInProgress, userInitiated)
	d := deployment{run: e.newRun(s, options, parent), plan: steps}
	if s.TimeoutInMinutes != nil {
		d.limitTime(time.Duration(*s.TimeoutInMinutes) * time.Minute)
	}
	return d
}

func (r *run) limitTime(limit time.Duration) {
	r.engine.scheduler.Go(func(t *sim.Task) {
		if !t.AwaitUntil(t.Now().Add(limit), &r.stack.changed, func() bool { return r.finished || r.stopped }) {
			r.stopBecause(errors.New("Stack creation time exceeded the specified timeout. "))
		}
	})
}

// create deploys a top-level stack, and deals with a failure as the user chose.
func (d deployment) create(t *sim.Task) {
	e, s := d.engine, d.stack
	err := d.deploy(t)
	e.endExecution(s, err)
	if d.superseded() {
		return
	}
	if err == nil || d.options.preserves() {
		d.settleCreate(err)
		return
	}
	reason := func(consequence string) string { return strings.TrimSuffix(err.Error(), ". ") + ". " + consequence }
	if errors.As(err, new(validationFailure)) {
		d.settleCreate(err)
		reason = func(string) string {
			return "Validation failure detected. See the operation's FAILED event for details."
		}
	}
	if d.options.OnFailure == types.OnFailureDelete {
		r := e.beginDelete(s, d.options, reason("Delete requested by user."), nil)
		r.undoing = true
		r.start(func(t *sim.Task) { r.delete(t, createFailed, keepNone) })
		return
	}
	e.rollBackCreate(s, d.options, reason("Rollback requested by user."))
}

func (r *run) settleCreate(err error) {
	if err != nil {
		r.engine.transition(r.stack, createFailed, err.Error())
		if errors.As(err, new(validationFailure)) {
			r.stack.Events[len(r.stack.Events)-1].Detail = types.DetailedStatusValidationFailed
		}
		return
	}
	r.stack.everStable = true
	r.engine.transition(r.stack, createComplete, "")
}

// rollBackCreate starts to delete all that a stack has, and leaves the empty stack behind.
func (e *Engine) rollBackCreate(s *Stack, options Options, reason string) {
	s.ChangeSet = nil
	e.beginOperation(s, types.OperationTypeRollback, options.Token)
	e.transition(s, rollbackInProgress, reason)
	r := e.newRun(s, options, nil)
	r.undoing = true
	r.start(func(t *sim.Task) {
		if err := r.removeAll(t, keepNone); err != nil {
			e.transition(s, rollbackFailed, err.Error())
			return
		}
		e.keepImports(s, nil)
		e.transition(s, rollbackComplete, "")
	})
}
