package engine

import (
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/drift"
	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
)

// A drift-aware change set is an ordinary one that is planned from the resources as they actually are.
// It runs as ordinary steps too: each starts from the actual state, and a rollback returns to that.

// ActualState is a stack's resources as a drift-aware change set found them.
type ActualState struct {
	DriftReport
	// Resources has no entry for one that cannot be read.
	Resources map[string]*ActualResource
}

// ActualResource is one of them.
type ActualResource struct {
	*ResourceDrift
	drift.Baseline
	// Previous is what the last deployment gave it.
	Previous definition.Resolved
	// WriteOnly lists the paths of the given properties that reading never returns.
	WriteOnly []string
}

func (e *Engine) planChangeSet(c *ChangeSet) plan.Plan {
	steps := e.plan(c.Stack, c.Definition)
	if c.Root().DeploymentMode != types.DeploymentModeRevertDrift {
		return steps
	}
	c.Actual = e.readActualState(c.Stack, steps)
	return e.planFrom(c.Stack, c.Definition, c.Actual)
}

// readActualState takes the ordinary plan, which says what the new template gives each resource.
func (e *Engine) readActualState(s *Stack, steps plan.Plan) *ActualState {
	state := &ActualState{DriftReport{Status: types.StackDriftStatusInSync}, map[string]*ActualResource{}}
	attached := s.attachments()
	for _, step := range steps.Steps {
		res := s.Resources[step.LogicalID]
		found, properties := e.checkDrift(s, res, attached)
		if found == nil {
			continue
		}
		state.add(found)
		t := e.readableSchema(s, res)
		actual := &ActualResource{ResourceDrift: found, Previous: res.Resolved, WriteOnly: drift.WriteOnly(t, res.Resolved.Properties)}
		actual.Baseline = drift.Baseline{Resolved: res.Resolved, StackTags: res.tags}
		if wanted := step.Properties; properties != nil && step.Kind != plan.Delete {
			if step.Kind == plan.Keep {
				wanted = res.Resolved.Properties
			}
			actual.Baseline = actual.Rebase(t, found.Comparison, properties, wanted)
		}
		state.Resources[step.LogicalID] = actual
	}
	return state
}

// correct puts what was found in place of what was deployed. wanted says that the new template still has the resource.
func (actual *ActualResource) correct(deployed *plan.DeployedResource, wanted bool) {
	switch {
	case actual == nil:
	case actual.Status == types.StackResourceDriftStatusDeleted && wanted:
		deployed.PhysicalID, deployed.State = "", plan.CreateFailed
	default:
		deployed.Resolved, deployed.Tags = actual.Resolved, actual.StackTags
	}
}

// actualState is nil unless the change set is drift-aware.
func (c *ChangeSet) actualState() *ActualState {
	if c == nil {
		return nil
	}
	return c.Actual
}

// startFromActual has a step of a drift-aware change set begin where its plan did.
func (j *job) startFromActual() {
	s, res, state := j.stack, j.resource, j.stack.ChangeSet.actualState()
	if state == nil || res == nil || s.stable == nil || j.unresolved != nil && j.step.Kind != plan.Create {
		return
	}
	actual := state.Resources[res.LogicalID]
	stable, wasStable := s.stable.resources[res.LogicalID]
	switch {
	case actual == nil:
	case actual.Status == types.StackResourceDriftStatusDeleted && j.step.Kind == plan.Create:
		j.engine.letGo(s, res)
		if wasStable {
			s.Drift.deleted = append(s.Drift.deleted, stable)
			delete(s.stable.resources, res.LogicalID)
		}
	case actual.Rebased:
		res.Resolved, res.tags = actual.Resolved, actual.StackTags
		if wasStable {
			stable.undo.actual = &actual.Baseline
			s.stable.resources[res.LogicalID] = stable
		}
	}
}

// rollbackTarget is what an update of a stable resource is taken back to.
func (res *Resource) rollbackTarget() (definition.Resolved, map[string]string) {
	if actual := res.undo.actual; actual != nil {
		return actual.Resolved, actual.StackTags
	}
	return res.Resolved, res.tags
}

// settleDrift ends the clean-up of an update. After a rollback, what was made again has been deleted
// again, and the stack goes back to holding what is missing. After success, a resource that was known to
// have drifted is checked again.
func (r *run) settleDrift() {
	s, deleted := r.stack, r.stack.Drift.deleted
	s.Drift.deleted = nil
	if r.undoing {
		for _, res := range deleted {
			s.Resources[res.LogicalID] = &res
			r.engine.hold(s, &res)
		}
	} else if s.ChangeSet.actualState() != nil && !s.Drift.Checked.IsZero() {
		r.engine.detectDrift(s, slices.Sorted(maps.Keys(s.Drift.resources)))
	}
}
