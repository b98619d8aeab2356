package rebuild

import (
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/history"
)

// stack is one stack, as far as the episode shows it.
type stack struct {
	// path leads from the root by logical ids, as in /Child. The root's is empty.
	path string
	// source is nil for a nested stack that is known only from its parent's events.
	source *history.Stack
	parent *stack
	// shown has its events in the episode, less handlers' remarks on progress.
	shown []*history.Event
	// own has those of them that are about the stack itself.
	own []*history.Event
	// resources are in the order in which they first appear.
	resources []*resource
	byID      map[string]*resource
	// born is the operation that creates it.
	born int
	// startMissing says that there was work before the first event that is shown.
	startMissing bool
	// firstEnded gives the place in the history of the first work that ended in each way.
	firstEnded map[ending]int

	template *realTemplate
	causes   []cause
}

// ending is how some work ended, and in which part of the episode.
type ending struct {
	operation int
	phase     phase
	outcome   outcome
}

func (s *stack) had(operation int, in phase, end outcome) bool {
	_, found := s.firstEnded[ending{operation, in, end}]
	return found
}

// tree yields the stack and all that are nested in it, parents first.
func (s *stack) tree(yield func(*stack) bool) { s.walk(yield) }

func (s *stack) walk(yield func(*stack) bool) bool {
	return yield(s) && !slices.ContainsFunc(s.resources, func(r *resource) bool { return r.child != nil && !r.child.walk(yield) })
}

func (s *stack) resource(id, typeName string) *resource {
	if s.byID[id] == nil {
		s.byID[id] = &resource{id: id, typeName: typeName}
		s.resources = append(s.resources, s.byID[id])
	}
	return s.byID[id]
}

// works yields all the work on the stack's resources.
func (s *stack) works(yield func(*resource, *work) bool) {
	for _, r := range s.resources {
		for _, w := range r.works {
			if !yield(r, w) {
				return
			}
		}
	}
}

func (s *stack) hasWork(fits func(*work) bool) bool {
	return slices.ContainsFunc(s.resources, func(r *resource) bool { return r.find(fits) != nil })
}
