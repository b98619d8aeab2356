package engine

import (
	"cmp"
	"errors"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/emulator/internal/stackpolicy"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// deployment is the forward phase of a create or an update.
type deployment struct {
	*run
	plan plan.Plan
}

// deploy runs the plan's steps forwards, and publishes the stack's outputs.
func (d deployment) deploy(t *sim.Task) error {
	// A change set ran its transforms when it was made.
	if d.stack.Definition.Transformed() && d.stack.ChangeSet == nil && !d.stopped {
		d.engine.announce(d.stack, transformed)
	}
	if err := d.check(); err != nil {
		return err
	}
	ids, steps := make([]string, len(d.plan.Steps)), make(map[string]*plan.Step, len(d.plan.Steps))
	for i, step := range d.plan.Steps {
		ids[i], steps[step.LogicalID] = step.LogicalID, step
		if step.Deploys() {
			d.engine.dispatcherFor(d.stack.Definition).Expect(provider.Request{Type: step.Type, Properties: step.Properties})
		}
	}
	order := dependenciesFirst(ids, func(id string) []string { return steps[id].Dependencies })
	d.walk(t, order, func(t *sim.Task, id string) bool { return d.forward(t, steps[id]) })
	if err := d.failure(); err != nil {
		return err
	}
	outputs, err := d.engine.outputs(d.stack)
	if err != nil {
		return err
	}
	return d.engine.publish(d.stack, outputs)
}

func (d deployment) forward(t *sim.Task, step *plan.Step) bool {
	j := &job{run: d.run, task: t, step: step, resource: d.stack.Resources[step.LogicalID]}
	if j.resource != nil && step.Kind != plan.Delete {
		j.resource.dependencies, j.shown = step.Dependencies, j.resource.Resolved.Shown
	}
	if !step.Deploys() {
		return true
	}
	action := fault.Update
	switch step.Kind {
	case plan.Create, plan.Recreate:
		action = fault.Create
	case plan.Import:
		action = fault.Import
	}
	if j.unresolved = j.applyFaults(action, fault.Start); errors.Is(j.unresolved, errCancelled) {
		return false // it never began
	}
	if j.unresolved == nil {
		if j.want, j.unresolved = d.engine.resolve(d.stack, step.LogicalID); j.unresolved == nil {
			j.shown = j.want.Shown
		}
	}
	j.startFromActual()
	return actionOf(step.Kind).forward(j)
}

// check finds what stops a deployment before any resource is touched.
func (d deployment) check() error {
	def := d.stack.Definition
	if err := d.failure(); err != nil {
		return err
	}
	if err := cmp.Or(def.Deferred, def.BrokenRule); err != nil {
		return err
	}
	if !d.options.DisableValidation {
		d.operation.Findings = d.engine.validate(d.stack, def, d.plan)
		if len(d.operation.Findings) > 0 {
			return validationFailure(len(d.operation.Findings))
		}
	}
	for _, step := range d.plan.Steps {
		if step.Kind == plan.Delete {
			if err := d.policy.Check(stackpolicy.Delete, step.LogicalID, step.Type); err != nil {
				return err
			}
		}
	}
	if err := d.engine.checkExportNames(d.stack, def.ExportNames()); err != nil {
		return err
	}
	return d.engine.addImports(d.stack, def.Imports())
}

func (e *Engine) resolve(s *Stack, logicalID string) (resolved definition.Resolved, err error) {
	defer recoverInto(&err)
	return s.Definition.Resolve(logicalID, deploying{live{e, s}}, e.World(s.Definition.StandIns))
}

func (e *Engine) outputs(s *Stack) (outputs []definition.Output, err error) {
	defer recoverInto(&err)
	return s.Definition.Outputs(deploying{live{e, s}}, e.World(s.Definition.StandIns))
}
