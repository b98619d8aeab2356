package rebuild

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/history"
)

// Work that a history does not show, but that what it does show implies.

const (
	unknownType   = "Custom::Unknown"
	unknownReason = "The history does not say why this failed."
	unknownCause  = "CauseNotInHistory"
)

var (
	failureList  = lazyRegexp(`The following resource\(s\) failed to (create|update|delete): \[([A-Za-z0-9, ]+)\]\.`)
	childFailure = lazyRegexp(`^Embedded stack (\S+) was not successfully (?:created: |deleted: |updated\. Currently in \w+ with reason: )The following resource`)
)

// listed yields the resources that a reason says have failed, and at what.
func listed(reason string) func(yield func(verb, string) bool) {
	return func(yield func(verb, string) bool) {
		for _, list := range failureList().FindAllStringSubmatch(reason, -1) {
			for id := range strings.SplitSeq(list[2], ",") {
				if !yield(verb(list[1]), strings.TrimSpace(id)) {
					return
				}
			}
		}
	}
}

// implyFromParent gives a nested stack the failures that its parent's events quote.
func (s *stack) implyFromParent(as *resource) {
	for _, w := range as.works {
		if w.outcome != failed || !childFailure().MatchString(w.message) {
			continue
		}
		in := w.phase
		if w.verb == remove {
			in = removing
		}
		for v, id := range listed(w.message) {
			r := s.resource(id, unknownType)
			r.works = append(r.works, &work{operation: w.operation, phase: in, verb: v, outcome: failed, message: unknownReason})
		}
	}
}

// implyStart adds the forward work that came before the first event, and its failure if that did too.
func (b *builder) implyStart(s *stack) {
	if s.source != nil {
		b.infer("The history begins after the operation did. What came before is inferred, and is not checked.")
	} else if len(s.resources) > 0 {
		b.infer("The events of the nested stack %s are missing. It has only the resources that its parent's reasons name.", s.path[1:])
	}
	if len(s.own) > 0 && isPastFailure(s.own[0].Status) {
		s.implyLaterFailures(s.own[0])
	}
	if b.first().Kind == history.Delete || s.born > 0 && s.source != nil {
		return
	}
	for _, e := range s.own {
		for v, id := range listed(e.Reason) {
			if phases[e.Status].before == forward && s.resource(id, unknownType).find(isForward) == nil {
				r := s.byID[id]
				r.works = slices.Insert(r.works, 0, &work{verb: v, outcome: failed, message: unknownReason, replaces: v == update && r.find(isRemoval) != nil})
			}
		}
	}
	for _, r := range s.resources {
		r.implyForwardWork(max(s.born, 0), s.born != setUp, b.History.HasIDs)
	}
	if s.parent == nil && len(s.own) > 0 && isPastFailure(s.own[0].Status) {
		s.resource(unknownCause, unknownType).works = []*work{{verb: create, outcome: failed, message: unknownReason}}
		b.infer("Why the %s failed is not in the history. A made-up resource, %s, fails in its place.", b.first().Kind, unknownCause)
	}
}

// implyLaterFailures adds the failures of a rollback or a delete that only its last event names.
func (s *stack) implyLaterFailures(end *history.Event) {
	in := phases[end.Status].before
	for v, id := range listed(end.Reason) {
		if r := s.resource(id, unknownType); len(r.works) == 0 || r.works[0].began() > end.Index {
			r.works = slices.Insert(r.works, 0, &work{phase: in, verb: v, outcome: failed, message: unknownReason})
		}
	}
}

// implyForwardWork adds what must have happened before the first of the resource's events that the
// history shows.
func (r *resource) implyForwardWork(operation int, creating, hasIDs bool) {
	first, restore, removal := r.find(isForward), r.find(isRestore), r.find(isRemoval)
	if first == nil {
		first = &work{operation: operation, verb: create, outcome: done, gotID: true}
		switch {
		case creating:
		case restore != nil:
			first.verb = update
		case removal == nil || removal.phase != undoing:
			return
		}
		r.works = slices.Insert(r.works, 0, first)
	}
	if first.verb == update && !first.announced() {
		first.replaces = first.replaces || removal != nil && removal.phase != removing
		first.recordsOnly = first.outcome == done && !first.replaces && restore != nil && restore.recordsOnly
	}
	if !hasIDs || first.announced() || removal == nil || len(removal.events) == 0 {
		return
	}
	// What is deleted with no id was never made.
	if first.gotID = removal.events[0].PhysicalID != ""; !first.gotID && len(first.events) == 0 {
		first.outcome, first.message = failed, unknownReason
	}
}

// isPastFailure reports whether a status comes only after the event that says why an operation failed.
func isPastFailure(status string) bool {
	before := phases[status].before
	return before == restoring || before == undoing || before == removing
}
