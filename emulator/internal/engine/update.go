package engine

import (
	"errors"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

var errNoUpdates = apierr.Validation("No updates are to be performed.")

// CheckUpdatable returns AWS's refusal if the stack's status allows no update of any kind.
func (s *Stack) CheckUpdatable() error {
	if !s.isStable() && !s.is(createFailed, updateFailed) {
		return s.cannotUpdate()
	}
	if s.is(createFailed) && s.Options.OnFailure == types.OnFailureDoNothing {
		return apierr.Validation("This stack cannot be updated from [CREATE_FAILED] state because it contains " +
			"[on-failure: DO_NOTHING]. Please use disable-rollback option instead during stack creation.")
	}
	return nil
}

// CheckUpdate is CheckUpdatable for an update that is about to start.
func (s *Stack) CheckUpdate(options Options) error {
	if err := s.CheckUpdatable(); err != nil {
		return err
	}
	if s.is(createFailed, updateFailed) && !options.DisableRollback {
		return apierr.Validation("This stack is currently in a non-terminal [%s] state. To update the stack from this "+
			"state, please use the disable-rollback parameter with update-stack API. To rollback to the last known "+
			"good state, use the rollback-stack API", s.status)
	}
	return nil
}

// Update starts to update a stack.
func (e *Engine) Update(s *Stack, settings Settings, options Options) (*Operation, error) {
	if err := s.CheckUpdate(options); err != nil {
		return nil, err
	}
	steps := e.plan(s, settings.Definition)
	if !s.needsUpdate(settings, steps) {
		return nil, errNoUpdates
	}
	if err := e.checkHooks("UPDATE", s.Name, settings, func() []*plan.Step { return steps.Steps }); err != nil {
		return nil, err
	}
	d := e.beginUpdate(s, settings, steps, options, nil)
	d.start(d.update)
	return d.operation, nil
}

// needsUpdate reports whether AWS would start an update. It cannot tell what a transform will
// produce, so it accepts such a template unchanged.
func (s *Stack) needsUpdate(settings Settings, steps plan.Plan) bool {
	return !steps.Empty() || s.differsBesidePlan(settings) || settings.Definition.HasTransform
}

func (s *Stack) differsBesidePlan(settings Settings) bool {
	return settings.Definition.Deferred != nil || s.is(createFailed, updateFailed) || !s.sameApartFromTemplate(settings)
}

func (e *Engine) beginUpdate(s *Stack, settings Settings, steps plan.Plan, options Options, parent *run) deployment {
	// After an update that failed and was not rolled back, the stable state is still the earlier one.
	if s.stable == nil && s.everStable {
		s.stable = s.checkpoint()
	}
	policy := s.Policy
	if options.PolicyOverride != nil {
		policy = options.PolicyOverride
	}
	s.Settings, s.Options, s.Updated, s.ChangeSet = settings, options, s.notBeforeLastEvent(e.scheduler.Now()), nil
	s.outdateChangeSets()
	e.beginOperation(s, types.OperationTypeUpdateStack, options.Token)
	e.transition(s, updateInProgress, userInitiated)
	d := deployment{run: e.newRun(s, options, parent), plan: steps}
	d.policy, s.steps = policy, steps.Steps
	return d
}

// update takes a top-level stack through every phase of an update.
func (d deployment) update(t *sim.Task) {
	d.settleUpdate(d.deploy(t))
	switch d.stack.status {
	case updateCleanup:
		t.Step()
		d.cleanUp(t)
	case updateRollingBack:
		d.engine.startUpdateRollback(d.stack, d.options)
	}
}

// settleUpdate moves the stack on from the forward phase.
func (d deployment) settleUpdate(err error) {
	e, s := d.engine, d.stack
	e.endExecution(s, err)
	switch {
	case err == nil:
		e.transition(s, updateCleanup, "")
	case d.options.DisableRollback:
		e.transition(s, updateFailed, err.Error())
	default:
		e.beginUpdateRollback(s, types.OperationTypeRollback, d.options.Token, err.Error())
	}
}

// CancelUpdate stops an update, which then rolls back.
func (e *Engine) CancelUpdate(s *Stack, token Token) error {
	if !s.is(updateInProgress) {
		return apierr.Validation("CancelUpdateStack cannot be called from current stack status")
	}
	if s.run.parent != nil {
		return apierr.Validation("CancelUpdateStack cannot be invoked on child stacks")
	}
	if token.Text != "" {
		s.run.options.Token = token // the rollback's events carry it
	}
	s.run.stopBecause(errors.New(userInitiated))
	return nil
}
