package rebuild

import (
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/history"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// readStack reads the root, or the nested stack that is a parent's resource.
func (b *builder) readStack(source *history.Stack, parent *stack, as *resource) (*stack, error) {
	s := &stack{source: source, parent: parent, byID: map[string]*resource{}, born: setUp, startMissing: b.first().StartMissing || source == nil}
	switch {
	case parent == nil && (b.first().Kind == history.Create || importsIntoNewStack(b.first())):
		s.born = 0
	case parent != nil:
		if s.path = parent.path + "/" + as.id; as.added() {
			s.born = as.find(isForward).operation
		}
	}
	if source == nil {
		s.implyFromParent(as)
	} else if strings.Count(s.path, "/") > maxNesting {
		return nil, source.Events[0].Errorf("its stack is nested more than %d deep, which is the limit", maxNesting)
	} else if err := b.readEvents(s); err != nil {
		return nil, err
	}
	if s.startMissing {
		b.implyStart(s)
	}
	if len(s.resources) > maxResources {
		return nil, b.last().Events[0].Errorf("one stack has %d resources in that operation, and the limit is %d", len(s.resources), maxResources)
	}
	s.firstEnded = map[ending]int{}
	for _, w := range s.works {
		if at, seen := s.firstEnded[ending{w.operation, w.phase, w.outcome}]; !seen || w.ended() < at {
			s.firstEnded[ending{w.operation, w.phase, w.outcome}] = w.ended()
		}
	}
	for _, r := range s.resources {
		if r.findIDs(); !r.isStack() {
			continue
		}
		var err error
		if r.child, err = b.readStack(s.sourceOf(r), s, r); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *stack) sourceOf(r *resource) *history.Stack {
	for _, w := range r.works {
		for _, e := range w.events {
			if child := s.source.Children[e.PhysicalID]; child != nil {
				return child
			}
		}
	}
	return nil
}

func (b *builder) readEvents(s *stack) error {
	statuses := map[string]string{}
	for _, e := range s.source.Events {
		if _, inEpisode := b.operations[e]; !inEpisode {
			continue
		}
		previous, seen := statuses[keyOf(e)]
		if !seen && s.startMissing {
			previous = e.Status
		}
		if e.IsProgressNote(previous) {
			b.infer("Handlers' remarks on work in progress, such as consistency checks, are not expected: they depend on timing.")
			continue
		}
		if statuses[keyOf(e)], s.shown = e.Status, append(s.shown, e); e.IsOwn() {
			s.own = append(s.own, e)
		}
	}
	in := b.firstPhase(s)
	for _, e := range s.shown {
		var err error
		switch operation := b.operations[e]; {
		case e.IsOwn():
			in = phases[e.Status].after
		case in == forward && operation == s.born && strings.HasPrefix(e.Status, "DELETE_"):
			err = e.Errorf("a stack deletes nothing while it is being created, so an event of the stack itself is missing")
		case b.Episode[operation].Kind == history.Import:
			err = s.resource(e.LogicalID, e.Type).addImport(e, operation, in)
		default:
			err = s.resource(e.LogicalID, e.Type).add(e, operation, in)
		}
		if err != nil {
			return err
		}
	}
	if s.born == setUp {
		s.addBystanders(b.first().Events[0].Index)
	}
	return nil
}

// firstPhase is that of the events before the stack's first own one.
func (b *builder) firstPhase(s *stack) phase {
	if len(s.own) > 0 {
		return phases[s.own[0].Status].before
	}
	deleting := len(s.shown) > 0 && strings.HasPrefix(s.shown[0].Status, "DELETE_")
	if b.first().Kind == history.Delete || s.startMissing && s.born != setUp && deleting {
		return removing
	}
	return forward
}

func keyOf(e *history.Event) string {
	if e.IsOwn() {
		return events.OutlineOwnKey
	}
	return e.LogicalID
}

// addBystanders adds the resources that earlier operations left, and that the episode does not touch.
// Nested stacks are left out, since an update touches them all.
func (s *stack) addBystanders(episodeStart int) {
	exists, updatedIn, operation := map[string]bool{}, map[string]int{}, 1
	var earlier []*history.Event
	for _, e := range s.source.Events {
		switch id := e.LogicalID; {
		case e.Index >= episodeStart || e.Type == events.StackType && !e.IsOwn():
		case e.StartsOperation():
			operation++
		case e.IsOwn():
		case e.Status == "IMPORT_ROLLBACK_COMPLETE" || e.Status == "EXPORT_COMPLETE":
			exists[id], updatedIn[id] = false, 0
		case strings.HasPrefix(e.Status, "DELETE_"): // after an update, that is a replacement's other copy
			exists[id] = updatedIn[id] == operation
		default:
			exists[id], updatedIn[id], earlier = true, 0, append(earlier, e)
			if strings.HasPrefix(e.Status, "UPDATE_") {
				updatedIn[id] = operation
			}
		}
	}
	for _, e := range earlier {
		if exists[e.LogicalID] {
			s.resource(e.LogicalID, e.Type)
		}
	}
}
