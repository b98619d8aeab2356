package engine

import (
	"errors"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/stackpolicy"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// recording calls no handler, and so is complete without ever being in progress.
type recording struct{ keeping }

func (recording) forward(j *job) bool {
	if err := j.allow(plan.Record); err != nil {
		return j.refuseUpdate(err)
	}
	j.resource.undo.ran(plan.Record)
	j.resource.Resolved = j.want
	return j.conclude(false, nil)
}

// updating changes a resource in place, and changes it back the same way. Only a custom resource's
// handler can answer with another resource, and then the old one is its twin, as in a replacement.
type updating struct{}

func (updating) forward(j *job) bool {
	if err := j.allow(plan.Update); err != nil {
		return j.refuseUpdate(err)
	}
	j.resource.undo.ran(plan.Record)
	return j.conclude(false, j.update(fault.Update, j.want, j.stack.Definition.Tags))
}

func (updating) back(j *job, stable Resource) error {
	if j.swapBack(stable) || j.resource.undo.skip {
		return nil
	}
	to, tags := stable.rollbackTarget()
	return j.update(fault.Rollback, to, tags)
}

func (updating) leftover(res *Resource, _ bool) *Resource { return res.twin }

// allow returns why a step on a deployed resource cannot even begin.
func (j *job) allow(kind plan.Kind) error {
	if j.unresolved != nil {
		return j.unresolved
	}
	res, action := j.resource, stackpolicy.Modify
	if kind == plan.Replace {
		action = stackpolicy.Replace
	}
	if err := j.policy.Check(action, res.LogicalID, res.Type); err != nil || kind == plan.Record {
		return err
	}
	schema, known := j.dispatcher().Schema(res.Type)
	switch {
	case (res.Type == waitConditionType || res.Type == waitHandleType) && !j.stack.Definition.StandIns:
		return notUpdatable(res.Type)
	case kind == plan.Replace && j.options.DisableRollback:
		return errors.New("Replacement type updates not supported on stack with disable-rollback.")
	case kind == plan.Update && known && !schema.Updatable:
		// AWS's docs say that such a resource is replaced; its maintainers saw this in 2020.
		return errors.New("Internal Failure")
	}
	return j.checkProperties()
}

// refuseUpdate fails an update before any work, which leaves a rollback nothing to take back.
func (j *job) refuseUpdate(err error) bool {
	j.resource.undo.ran(plan.Record)
	j.task.Step()
	return j.conclude(false, err)
}

// update takes the two steps of an update in place, with the work between them.
func (j *job) update(action fault.Action, to definition.Resolved, tags map[string]string) error {
	j.report(types.ResourceStatusUpdateInProgress, "")
	j.task.Step()
	if err := j.applyFaults(action, fault.Check); err != nil {
		return err
	}
	j.resource.undo.ran(plan.Update)
	if err := j.change(action, to, tags); err != nil {
		return err
	}
	j.resource.Resolved = to
	j.task.Step()
	return nil
}

// change calls the handler. That applies only what differs, and after a failure the resource may be
// any mix of what it was and what was attempted, so it is brought from each.
func (j *job) change(action fault.Action, to definition.Resolved, tags map[string]string) error {
	if j.isCustom() {
		return j.changeCustom(action, to, tags)
	}
	res := j.resource
	want := j.stack.request(res, to, tags)
	states := append(slices.Clip(res.undo.attempts), j.stack.request(res, res.Resolved, res.tags))
	if res.child == nil { // a nested stack keeps track for itself
		res.undo.attempts = append(slices.Clip(res.undo.attempts), want)
	}
	if err := j.applyFaults(action, fault.Call); err != nil {
		return err
	}
	for i := range states {
		want.Previous = &states[i]
		err := j.complete(want, func(r provider.Request) error {
			updated, err := j.handler().Update(r.About(res.Resource))
			if err == nil || errors.Is(err, provider.ErrInProgress) {
				updated.PhysicalID = res.PhysicalID
				res.Resource = updated
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if err := j.applyFaults(action, fault.End); err != nil {
		return err
	}
	res.tags, res.undo.attempts = tags, nil
	return nil
}
