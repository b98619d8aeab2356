package stackset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
)

const noUpdates = "No updates are to be performed."

// change is an operation that has begun on an instance's stack. Only work in the stack's account may look into it.
type change struct {
	stack *engine.Stack
	// events is how many the stack had before.
	events int
}

// deployWork returns the work that creates or updates an instance's stack. Nil overrides keep the instance's own.
func (s *Service) deployWork(overrides []types.Parameter) func(*sim.Task, *Operation, *Result) outcome {
	return func(t *sim.Task, op *Operation, result *Result) outcome {
		instance := result.instance
		if overrides != nil {
			instance.overrides = instance.overrides.replacedBy(overrides)
		}
		parameters := op.settings.parametersWith(instance.overrides)
		if !instance.owned {
			return outcomeOf(s.createStack(t, op, result, parameters), types.StackInstanceDetailedStatusFailed)
		}
		err := s.updateStack(t, op, result, parameters)
		if err != nil && err.Error() == noUpdates {
			return succeeded(noUpdates)
		}
		return outcomeOf(err, types.StackInstanceDetailedStatusFailed)
	}
}

// createStack leaves no stack if it fails, unless the delete fails too.
func (s *Service) createStack(t *sim.Task, op *Operation, result *Result, parameters []types.Parameter) error {
	const roomForName = 128 - len("StackSet--") - 36
	name, setARN, settings := op.set.Name, op.set.ARN, op.settings
	in := &cfn.CreateStackInput{
		StackName:    new("StackSet-" + name[:min(len(name), roomForName)] + "-" + s.env.IDs.UUID()),
		TemplateBody: &settings.Body, Parameters: parameters, Capabilities: settings.Capabilities, Tags: settings.Tags,
		OnFailure: types.OnFailureDelete,
	}
	var begun change
	var id string
	err := s.workIn(op, result, func(there *Service) error {
		out, err := there.Stacks.CreateStack(in)
		if err == nil {
			id = *out.StackId
			begun.stack, there.members[id] = there.Engine.Stack(id), setARN
		}
		return err
	})
	if err != nil {
		return err
	}
	result.instance.StackID = id
	gone, err := s.awaitOutcome(t, result.Place, begun, types.StackStatusCreateComplete)
	result.instance.owned = !gone
	return err
}

func (s *Service) updateStack(t *sim.Task, op *Operation, result *Result, parameters []types.Parameter) error {
	id, settings := result.instance.StackID, op.settings
	in := &cfn.UpdateStackInput{
		StackName: &id, TemplateBody: &settings.Body, Parameters: parameters, Capabilities: settings.Capabilities,
		Tags: append([]types.Tag{}, settings.Tags...), // an empty list clears them
	}
	var begun change
	err := s.workIn(op, result, func(there *Service) error {
		begun = there.aboutToChange(id)
		_, err := there.Stacks.UpdateStack(in)
		return err
	})
	if err == nil {
		_, err = s.awaitOutcome(t, result.Place, begun, types.StackStatusUpdateComplete)
	}
	return err
}

// removeWork is the work that takes an instance out of its set. Only deleting a stack needs the roles.
func (s *Service) removeWork(t *sim.Task, op *Operation, result *Result) outcome {
	var err error
	switch instance, id := result.instance, result.instance.StackID; {
	case !instance.owned:
	case *op.RetainStacks:
		err = s.Reach(instance.Account, instance.Region, func(there *Service) { delete(there.members, id) })
	default:
		err = s.deleteStack(t, op, result)
	}
	if err == nil {
		op.set.drop(result.instance)
	}
	return outcomeOf(err, types.StackInstanceDetailedStatusInoperable)
}

func (s *Service) deleteStack(t *sim.Task, op *Operation, result *Result) error {
	id := result.instance.StackID
	var begun change
	err := s.workIn(op, result, func(there *Service) error {
		if begun = there.aboutToChange(id); begun.stack == nil { // it was deleted long ago
			delete(there.members, id)
		}
		_, err := there.Stacks.DeleteStack(&cfn.DeleteStackInput{StackName: &id})
		return err
	})
	if err == nil && begun.stack != nil {
		_, err = s.awaitOutcome(t, result.Place, begun, types.StackStatusDeleteComplete)
	}
	return err
}

func (s *Service) aboutToChange(stackID string) change {
	stack := s.Engine.Stack(stackID)
	if stack == nil {
		return change{}
	}
	return change{stack, len(stack.Events)}
}

// awaitOutcome waits for a change to end, and reports whether the stack is gone. It fails if the stack never reached the wanted status.
func (s *Service) awaitOutcome(t *sim.Task, place Place, c change, want types.StackStatus) (gone bool, err error) {
	unreachable := s.await(t, place, c.stack, func(there *Service) {
		if gone = c.stack.Status() == types.StackStatusDeleteComplete; gone {
			delete(there.members, c.stack.ID)
		}
		// By now another call may have moved the stack on, so its events are asked and not its status.
		events := c.stack.Events[c.events:]
		reached := func(ev *engine.Event) bool { return ev.Own && ev.Status == string(want) }
		if !slices.ContainsFunc(events, reached) && c.stack.Status() != want {
			err = failureReason(events, c.stack.Status())
		}
	})
	return gone, cmp.Or(unreachable, err)
}

// failureReason words a failure by the first resource that failed, or else by the stack's own first reason.
func failureReason(events []*engine.Event, status types.StackStatus) error {
	for _, ev := range events {
		if !ev.Own && strings.HasSuffix(ev.Status, "_FAILED") {
			return fmt.Errorf("ResourceLogicalId:%s, ResourceType:%s, ResourceStatusReason:%s.", ev.LogicalID, ev.Type, ev.Reason)
		}
	}
	for _, ev := range events {
		if ev.Own && ev.Reason != "" && ev.Status != events[0].Status {
			return errors.New(ev.Reason)
		}
	}
	return fmt.Errorf("The stack is in %s state.", status)
}

// await calls look, in the stack's own account, once no operation is under way on the stack. Another
// account cannot wake this one's tasks, so it is asked again at each request to this one.
func (s *Service) await(t *sim.Task, place Place, stack *engine.Stack, look func(there *Service)) error {
	if place.Account == s.env.Account {
		stack.AwaitEnd(t)
	}
	for {
		var busy bool
		err := s.Reach(place.Account, place.Region, func(there *Service) {
			if busy = stack.Busy(); !busy {
				look(there)
			}
		})
		if !busy {
			return err
		}
		t.AwaitRun()
	}
}
