package engine

import (
	"maps"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/emulator/internal/stackpolicy"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Stack is one stack. Only the engine writes to it.
type Stack struct {
	Settings
	ID, Name string
	// Serial is greater for a stack that was made later.
	Serial                    int
	Parent                    *Stack
	Created, Updated, Deleted time.Time
	Resources                 map[string]*Resource
	Outputs                   []definition.Output
	Policy                    *stackpolicy.Policy
	// Options are those of the latest create or update.
	Options          Options
	TimeoutInMinutes *int32
	DeletionMode     types.DeletionMode
	// ChangeSet is the one whose execution the stack's present state came from, if any.
	ChangeSet *ChangeSet
	// Events are oldest first.
	Events []*Event
	Drift  Drift

	// path is the logical ids that lead to a nested stack from its root, each after a slash.
	path      string
	status    types.StackStatus
	reason    string
	protected bool
	// everStable says that a create or update has completed, so there is a state to go back to.
	everStable bool
	// stable is that state, while an update is neither complete nor rolled back.
	stable *checkpoint
	// steps are those of the latest update, until its clean-up.
	steps []*plan.Step
	// released says that the parent has retained or leaked this nested stack.
	released bool
	// unseen says that nobody has looked at the stack since DeleteStack. See JustDeleted.
	unseen bool
	// checkedSinceDeleted is for CheckIntegrity alone.
	checkedSinceDeleted bool
	// nestedResources counts the resources of nested stacks that the present operation has loaded.
	nestedResources int
	imports         []string
	changeSets      []*ChangeSet
	operations      []*Operation
	run             *run
	changed         sim.Signal
}

// checkpoint is a stack's last stable state.
type checkpoint struct {
	Settings
	resources map[string]Resource
	outputs   []definition.Output
}

// Status returns the stack's status.
func (s *Stack) Status() types.StackStatus { return s.status }

// Reason returns the reason for the stack's status, or "".
func (s *Stack) Reason() string { return s.reason }

// Root returns the top stack of a nested one, or the stack itself.
func (s *Stack) Root() *Stack {
	for s.Parent != nil {
		s = s.Parent
	}
	return s
}

// lineage lists the name and id of the stack, and of each stack that it is nested in.
func (s *Stack) lineage() (names []string) {
	for ; s != nil; s = s.Parent {
		names = append(names, s.Name, s.ID)
	}
	return names
}

// Protected reports whether termination protection is on. A nested stack has its root's.
func (s *Stack) Protected() bool { return s.Root().protected }

// SortedResources lists the resources by logical id.
func (s *Stack) SortedResources() []*Resource {
	resources := make([]*Resource, 0, len(s.Resources))
	for _, id := range s.resourceIDs() {
		resources = append(resources, s.Resources[id])
	}
	return resources
}

func (s *Stack) resourceIDs() []string {
	ids := slices.AppendSeq(make([]string, 0, len(s.Resources)), maps.Keys(s.Resources))
	slices.Sort(ids)
	return ids
}

// SetPolicy replaces the stack policy.
func (s *Stack) SetPolicy(policy *stackpolicy.Policy) { s.Policy = policy }

// Protect turns termination protection on or off.
func (s *Stack) Protect(on bool) error {
	if s.Parent != nil {
		return apierr.Validation("Termination protection cannot be updated on nested stack [%s]. "+
			"Update it on the root stack [%s].", s.Name, s.Root().Name)
	}
	if s.is(types.StackStatusDeleteInProgress, types.StackStatusDeleteComplete) {
		return s.cannotUpdate()
	}
	s.protected = on
	return nil
}

// NewStackID returns the id for a stack that is about to be made.
func (e *Engine) NewStackID(name string) string {
	return e.env.ARN("cloudformation", "stack/"+name+"/"+e.env.IDs.UUID())
}

func (e *Engine) addStack(name, id string, parent *Stack) (*Stack, error) {
	if e.byName[name] != nil {
		return nil, apierr.New("AlreadyExistsException", "Stack [%s] already exists", name)
	}
	if len(e.byName) >= MaxStacks {
		return nil, apierr.New("LimitExceededException", "Limit for stack has been exceeded")
	}
	e.made++
	s := &Stack{ID: id, Name: name, Serial: e.made, Parent: parent, Created: e.scheduler.Now(), Resources: map[string]*Resource{}}
	e.byID[id], e.byName[name] = s, s
	return s, nil
}

func (s *Stack) checkpoint() *checkpoint {
	saved := &checkpoint{Settings: s.Settings, outputs: s.Outputs, resources: make(map[string]Resource, len(s.Resources))}
	for id, res := range s.Resources {
		res.undo = undo{}
		saved.resources[id] = *res
	}
	return saved
}

// plan works out the changes that would take the stack to a definition.
func (e *Engine) plan(s *Stack, want *definition.Definition) plan.Plan {
	return e.planFrom(s, want, nil)
}

// planFrom is plan from an actual state, or from the last deployment if that is nil.
func (e *Engine) planFrom(s *Stack, want *definition.Definition, state *ActualState) plan.Plan {
	deployed := plan.Deployed{Definition: s.Definition, Resources: make(map[string]plan.DeployedResource, len(s.Resources)), Live: live{e, s}}
	for id, res := range s.Resources {
		from := res.deployed()
		if state != nil {
			state.Resources[id].correct(&from, want.Resources[id] != nil)
		}
		deployed.Resources[id] = from
	}
	return plan.Make(deployed, want, e.World(want.StandIns))
}
