package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Location is a logical id in one of a refactor's stacks.
type Location struct {
	*RefactorPart
	LogicalID string
}

// before returns what is there before the refactor, or nil.
func (at Location) before() *Resource {
	if at.stack == nil {
		return nil
	}
	return at.stack.Resources[at.LogicalID]
}

// typeAfter returns the type that the new template declares there, or "".
func (at Location) typeAfter() string {
	if declared := at.Definition.Resources[at.LogicalID]; declared != nil {
		return declared.Type
	}
	return ""
}

// Move is one resource's way to another stack or another logical id.
type Move struct {
	From, To   Location
	Schema     *schema.Type
	PhysicalID string
	// Mapped says that the request named it. Otherwise its logical id gave it away.
	Mapped bool
	// Provisional says that some of its values can be compared only when the refactor is executed.
	Provisional bool
}

// matching pairs what leaves the stacks with what arrives in them.
type matching struct {
	*Refactor
	leaving, arriving map[Location]*Move
}

func (e *Engine) planMoves(r *Refactor) (err error) {
	defer recoverInto(&err)
	m := matching{r, map[Location]*Move{}, map[Location]*Move{}}
	destinations := make(map[Location]bool, len(r.Mappings))
	for _, mapping := range r.Mappings {
		destinations[m.locate(mapping.Destination)] = true
	}
	for _, mapping := range r.Mappings {
		if err := m.follow(mapping, destinations); err != nil {
			return err
		}
	}
	if err := m.detect(); err != nil {
		return err
	}
	for _, move := range r.Moves {
		if err := e.checkMove(move); err != nil {
			return err
		}
	}
	for _, p := range r.Parts {
		for _, id := range p.Definition.Order {
			if at := (Location{p, id}); m.arriving[at] == nil && e.compare(at, at) == plan.Different {
				return p.blame(notPermitted(types.ChangeActionModify))
			}
		}
	}
	if r.Moves == nil {
		return errors.New("The templates move no resource and rename none.")
	}
	return r.checkMovedStacks()
}

// checkMovedStacks requires that nothing is at work on a nested stack that moves, or on those inside it.
// No two refactors can then put stacks inside each other.
func (r *Refactor) checkMovedStacks() error {
	for _, move := range r.Moves {
		child := move.From.before().child
		if child == nil {
			continue
		}
		for _, s := range child.tree() {
			if slices.ContainsFunc(r.Parts, func(p *RefactorPart) bool { return p.stack == s }) {
				return apierr.NotImplemented("Moving a nested stack in a refactor that also changes its resources")
			}
			if !s.isStable() {
				return move.From.blame(s.cannotUpdate())
			}
		}
	}
	return nil
}

func notPermitted(action types.ChangeAction) error {
	return fmt.Errorf("Found an action type that is not permitted during refactor operations: %s", action)
}

func (m matching) add(move *Move) {
	m.leaving[move.From], m.arriving[move.To], m.Moves = move, move, append(m.Moves, move)
}

func (m matching) locate(location *types.ResourceLocation) Location {
	at := Location{LogicalID: *location.LogicalResourceId}
	for _, p := range m.Parts {
		if p.Name == *location.StackName || p.ID == *location.StackName {
			at.RefactorPart = p
		}
	}
	return at
}

// follow adds the move that a mapping names.
func (m matching) follow(mapping types.ResourceMapping, destinations map[Location]bool) error {
	from, to := m.locate(mapping.Source), m.locate(mapping.Destination)
	switch {
	case from.RefactorPart == nil || from == to || from.before() != nil && from.typeAfter() != "" && !destinations[from]:
		// The slip is AWS's.
		return fmt.Errorf("The resource %s defined in the resources mapping did no move from its original stack %s. "+
			"Review your stack template desired state.", from.LogicalID, *mapping.Source.StackName)
	case from.before() == nil:
		return from.blame(fmt.Errorf("The resource %s defined in the resources mapping is not in the stack.", from.LogicalID))
	case to.RefactorPart == nil || to.typeAfter() == "":
		return fmt.Errorf("The resource %s defined in the resources mapping is not in the template for stack %s.",
			to.LogicalID, *mapping.Destination.StackName)
	case m.leaving[from] != nil:
		return from.blame(fmt.Errorf("The resource %s is the source of more than one mapping.", from.LogicalID))
	case m.arriving[to] != nil:
		return to.blame(fmt.Errorf("The resource %s is the destination of more than one mapping.", to.LogicalID))
	}
	m.add(&Move{From: from, To: to, Mapped: true})
	return nil
}

// detect pairs the rest by logical id. What is left over would have to be created or deleted.
func (m matching) detect() error {
	removed, added := m.unpaired()
	for _, from := range removed {
		switch candidates := added[from.LogicalID]; {
		case len(candidates) == 0 || candidates[0].typeAfter() != from.before().Type && len(candidates) == 1:
			return from.blame(notPermitted(types.ChangeActionRemove))
		case len(candidates) > 1 || m.arriving[candidates[0]] != nil:
			return from.blame(fmt.Errorf("More than one resource has the logical id %s. Provide a resource mapping.", from.LogicalID))
		default:
			m.add(&Move{From: from, To: candidates[0]})
		}
	}
	for _, p := range m.Parts {
		for _, id := range p.Definition.Order {
			if at := (Location{p, id}); at.before() == nil && m.arriving[at] == nil {
				return p.blame(notPermitted(types.ChangeActionAdd))
			}
		}
	}
	return nil
}

// unpaired lists what the templates lose, and by logical id what they gain, apart from the mappings.
func (m matching) unpaired() (removed []Location, added map[string][]Location) {
	added = map[string][]Location{}
	for _, p := range m.Parts {
		for _, id := range p.Definition.Order {
			if at := (Location{p, id}); at.before() == nil && m.arriving[at] == nil {
				added[id] = append(added[id], at)
			}
		}
		if p.stack == nil {
			continue
		}
		for _, id := range p.stack.resourceIDs() {
			if at := (Location{p, id}); m.leaving[at] == nil && (at.typeAfter() == "" || m.arriving[at] != nil) {
				removed = append(removed, at)
			}
		}
	}
	return removed, added
}

func (e *Engine) checkMove(move *Move) error {
	res := move.From.before()
	t, known := e.dispatcherFor(move.From.Definition).Schema(res.Type)
	switch {
	case move.From.Definition.StandIns != move.To.Definition.StandIns:
		return apierr.NotImplemented("Refactoring between a stack of stand-ins and another")
	case !known || !t.Refactorable():
		return move.From.blame(fmt.Errorf("Stack Refactor does not support %s.", res.Type))
	case t.Taggable && t.Properties[t.TagProperty].Replacement == schema.Always:
		return move.From.blame(fmt.Errorf("Stack Refactor does not support %s because the resource type does not allow "+
			"tag updates after creation.", res.Type))
	}
	comparison := e.compare(move.From, move.To)
	if comparison == plan.Different || res.Type != move.To.typeAfter() {
		return mismatch(move.From)
	}
	move.Schema, move.PhysicalID, move.Provisional = t, res.PhysicalID, comparison == plan.SameSoFar
	return nil
}

// compare holds a resource against a declaration, as far as that is known before anything has moved.
func (e *Engine) compare(from, to Location) plan.Comparison {
	declared, _ := to.Definition.Preview(to.LogicalID, nil, e.World(to.Definition.StandIns))
	return plan.CompareMoved(from.before().Resolved, declared, false)
}

func mismatch(from Location) error {
	return fmt.Errorf("Resource %s in stack %s does not match the destination resource's properties.", from.LogicalID, from.ID)
}
