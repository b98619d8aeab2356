package engine

import (
	"errors"
	"fmt"

	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// strike asks whether a test has set a fault for some work on a resource of a stack.
func (e *Engine) strike(s *Stack, logicalID string, work fault.Work) (fault.Hit, bool) {
	if e.faults.Empty() {
		return fault.Hit{}, false
	}
	work.Path, work.Stacks = s.path+"/"+logicalID, s.lineage()
	return e.faults.Strike(work)
}

// applyFaults passes through some moments of the job's work, and returns what a fault there does to it.
func (j *job) applyFaults(action fault.Action, moments ...fault.Moment) error {
	if j.engine.faults.Empty() {
		return nil
	}
	var logicalID, typeName string
	if j.resource != nil {
		logicalID, typeName = j.resource.LogicalID, j.resource.Type
	} else {
		logicalID, typeName = j.step.LogicalID, j.step.Type
	}
	for _, when := range moments {
		hit, struck := j.engine.strike(j.stack, logicalID, fault.Work{Type: typeName, Action: action, When: when})
		switch {
		case !struck:
		case hit.Hang:
			j.task.Await(&j.stack.changed, func() bool { return j.stopped || !j.engine.faults.InForce(hit.ID) })
			if j.stopped {
				return errCancelled
			}
		default:
			if hit.Late {
				j.task.AwaitQuiet()
			}
			return errors.New(hit.Message)
		}
	}
	return nil
}

// readFault returns why an attribute cannot be read, in one of AWS's two wordings, or nil.
func (e *Engine) readFault(s *Stack, res *Resource, attribute string) error {
	hit, struck := e.strike(s, res.LogicalID, fault.Work{Type: res.Type, Action: fault.Read, When: fault.Call, Attribute: attribute})
	switch {
	case !struck:
		return nil
	case hit.Message == "":
		return fmt.Errorf("Attribute '%s' does not exist", attribute)
	}
	return fmt.Errorf("Unable to retrieve %s attribute for %s, with error message %s", attribute, res.Type, hit.Message)
}
