package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
)

// Deployed is a stack as it stands. Its zero value is a new stack.
type Deployed struct {
	Definition *definition.Definition
	Resources  map[string]DeployedResource
	Live       definition.Live
}

// DeployedResource is one resource as it was last deployed.
type DeployedResource struct {
	Type       string
	PhysicalID string
	Resolved   definition.Resolved
	// Tags are the stack tags that it was last given.
	Tags  map[string]string
	State State
}

// State says how the last work on a resource ended. What failed must be tried again.
type State int

// The states.
const (
	Complete State = iota
	CreateFailed
	// UpdateFailed is for an update that changed nothing, and PartlyUpdated for one that may have.
	UpdateFailed
	PartlyUpdated
)

// Plan has a step for every resource: the definition's in its Order, then those removed.
type Plan struct {
	Steps []*Step

	// stackChanges says that the stack is new, or that its tags or its outputs change.
	stackChanges bool
	warning      string
}

// Make plans the way from deployed to want.
func Make(deployed Deployed, want *definition.Definition, world definition.World) Plan {
	p := planner{deployed: deployed, want: want, world: world, steps: make(map[string]*Step, len(want.Order))}
	was := deployed.Definition
	plan := Plan{stackChanges: was == nil || !maps.Equal(was.Tags, want.Tags) || !was.SameOutputs(want)}
	plan.Steps = make([]*Step, 0, len(want.Order))
	for _, logicalID := range want.Order {
		step, doubt := p.step(want.Resources[logicalID])
		if doubt != nil && plan.warning == "" {
			plan.warning = fmt.Sprintf("[WARN] --include-property-values option can return incomplete ChangeSet data because: "+
				"ChangeSet creation failed for resource [%s] because: %s", logicalID, doubt)
		}
		p.steps[logicalID] = step
		plan.Steps = append(plan.Steps, step)
	}
	for logicalID, old := range deployed.Resources {
		if p.steps[logicalID] == nil {
			plan.Steps = append(plan.Steps, &Step{LogicalID: logicalID, Type: old.Type, Kind: Delete, old: old})
		}
	}
	slices.SortFunc(plan.Steps[len(want.Order):], func(a, b *Step) int { return strings.Compare(a.LogicalID, b.LogicalID) })
	return plan
}

// Empty reports whether AWS would find no updates to perform. A change to only DependsOn, the
// description, or a parameter, mapping or condition that alters nothing is not an update.
func (p Plan) Empty() bool { return p.EmptyGiven(func(string) bool { return false }) }

// EmptyGiven is Empty for a caller who knows which nested stacks would find nothing to do.
func (p Plan) EmptyGiven(unchanged func(logicalID string) bool) bool {
	return !p.stackChanges && !slices.ContainsFunc(p.Steps, func(step *Step) bool {
		return step.Kind != Keep && (!step.onlyVisits() || !unchanged(step.LogicalID))
	})
}

// Warning is the status reason of a change set described with property values, or "".
func (p Plan) Warning() string { return p.warning }

// planner holds the steps made so far, on which those of their dependants hang.
type planner struct {
	deployed Deployed
	want     *definition.Definition
	world    definition.World
	steps    map[string]*Step
}

func (p *planner) step(resource *definition.Resource) (step *Step, doubt error) {
	step = &Step{LogicalID: resource.LogicalID, Type: resource.Type, Kind: Create, Dependencies: resource.Dependencies}
	step.schema, _ = p.world.Schema(resource.Type)
	step.after, doubt = p.want.Preview(resource.LogicalID, outlook{p, surelyChanges}, p.world)
	step.Properties = step.after.Properties
	if slices.ContainsFunc(resource.Dependencies, func(logicalID string) bool { return p.steps[logicalID].modifies() }) {
		cautious, _ := p.want.Preview(resource.LogicalID, outlook{p, mayChange}, p.world)
		step.Properties = cautious.Properties
	}
	old, exists := p.deployed.Resources[resource.LogicalID]
	if !exists || old.PhysicalID == "" && old.State == CreateFailed {
		return step, doubt
	}
	step.old = old
	step.changes = p.compare(step)
	step.Replacement = replacementBy(step.changes)
	switch {
	case old.State == CreateFailed:
		step.Kind = Recreate
	case len(step.changes) == 0 && old.State == Complete && step.Type != definition.NestedStackType:
		return &Step{LogicalID: step.LogicalID, Type: step.Type, Kind: Keep, Dependencies: step.Dependencies}, nil
	case slices.ContainsFunc(step.changes, func(c change) bool { return c.waits }):
		step.Kind = Decide
	default:
		step.Kind = step.Settle(step.after)
	}
	return step, doubt
}

// effect is what a plan does to a value that is read from a resource.
type effect int

const (
	staysTheSame effect = iota
	mayChange
	surelyChanges
)

// effectOn follows AWS: Ref changes with the physical resource, and an attribute may with any update.
func (p *planner) effectOn(read definition.Read) effect {
	switch step := p.steps[read.Name]; {
	case step.Kind == Create || step.Kind == Recreate || step.Replacement == ReplaceYes:
		return surelyChanges
	case step.Replacement == ReplaceMaybe || step.modifies() && read.Kind == definition.ReadsAttribute:
		return mayChange
	default:
		return staysTheSame
	}
}

// outlook is the stack's resources without the values on which the plan has at least some effect.
// AWS's preview of property values drops only those that surely change.
type outlook struct {
	*planner
	unknownFrom effect
}

func (o outlook) knows(kind definition.ReadKind, logicalID string) bool {
	return o.steps[logicalID] != nil && o.effectOn(definition.Read{Kind: kind, Name: logicalID}) < o.unknownFrom
}

func (o outlook) Ref(logicalID string) (string, bool) {
	if !o.knows(definition.ReadsRef, logicalID) {
		return "", false
	}
	return o.deployed.Live.Ref(logicalID)
}

func (o outlook) Attribute(logicalID, name string) (any, bool, error) {
	if !o.knows(definition.ReadsAttribute, logicalID) {
		return nil, false, nil
	}
	return o.deployed.Live.Attribute(logicalID, name)
}
