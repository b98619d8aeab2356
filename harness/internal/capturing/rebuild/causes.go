package rebuild

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/history"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// cause is a failure of a stack itself, and not of a resource. No fault can dictate a stack's reason,
// so the scenario sets up what really leads to it.
type cause struct {
	event     *history.Event
	operation int
	// edit puts the mistake into the template of an operation.
	edit func(t document, operation int)
	// reason is the event's, without its secrets.
	reason string
	// suffixed has the names in the reason that get the play's suffix.
	suffixed []string
	fault    *fault.Rule
	// skip is what a continued rollback is wrongly told to skip.
	skip string
}

// neighbour is a stack that exports or imports something of the rebuilt one's.
type neighbour struct {
	name     string
	template document
	// first says that it must be there before the stack is.
	first bool
}

var (
	ordinaryReason = lazyRegexp(`^(User Initiated|Transformation succeeded|)$`)
	// laterReason matches those that only point back to an earlier event.
	laterReason = lazyRegexp(`^(Validation failure detected|Update successful\.)`)
	consequence = lazyRegexp(`\.? ?\. (Rollback|Delete) requested by user\.$`)
)

// explain makes sure that each of a stack's own reasons has something behind it.
func (b *builder) explain(s *stack) error {
	for _, e := range s.own {
		operation := b.operations[e]
		follows := laterReason().MatchString(e.Reason) && s.hasCause(operation)
		if ordinaryReason().MatchString(e.Reason) || follows || s.parent != nil && e.Reason == "Initiated by parent stack" || b.setCause(s, e) {
			continue
		}
		// A nested stack may be only cancelled.
		explained := s.hasWork(func(w *work) bool {
			return w.operation == operation && (w.outcome == failed || w.outcome == cancelled && s.parent != nil)
		})
		switch {
		case explained:
		case failureList().MatchString(e.Reason):
			return e.Errorf("it says that resources failed, but no event shows why one did")
		case e.Reason == "Initiated by parent stack":
			return e.Errorf("this is a nested stack, and the cause is in its parent: capture the root stack")
		case s.startMissing && laterReason().MatchString(e.Reason):
			return e.Errorf("no event shows a cause for %q, and the history lacks the operation's start; save more of it", e.Reason)
		default:
			return e.Errorf("no resource failed, and the reason is none that can be brought about: %q", e.Reason)
		}
	}
	if s.parent == nil {
		return b.checkCancellations(s)
	}
	// Its siblings need stand-ins, and a tree has them throughout or not at all.
	if b.realResources && len(s.causes) > 0 {
		return s.causes[len(s.causes)-1].event.Errorf("that cannot be rebuilt inside a nested stack; give --events the root stack's events alone")
	}
	return nil
}

func (s *stack) hasCause(operation int) bool {
	return slices.ContainsFunc(s.causes, func(c cause) bool { return c.operation == operation })
}

// checkCancellations refuses work that was cancelled by nothing, since its fault would hang for ever.
func (b *builder) checkCancellations(s *stack) error {
	for _, w := range s.works {
		if w.outcome == cancelled && !b.stops(w.operation, w.phase) {
			return w.events[len(w.events)-1].Errorf("nothing that cancels work happened: no failure led to a rollback, " +
				"and no user interrupted; if this is a nested stack, capture its root")
		}
	}
	return nil
}

func (b *builder) setCause(s *stack, e *history.Event) bool {
	for _, known := range knownCauses {
		if parts := known.reason().FindStringSubmatch(consequence().ReplaceAllString(e.Reason, "")); parts != nil {
			c := cause{event: e, operation: b.operations[e], reason: e.Reason}
			for i, part := range parts[1:] {
				// These parts become names, and few names may hold an asterisk.
				parts[i+1] = strings.ReplaceAll(b.secrets.hide(part), mask, "masked")
				c.reason = strings.ReplaceAll(c.reason, part, parts[i+1])
			}
			known.set(b, s, &c, parts[1:])
			s.causes = append(s.causes, c)
			return true
		}
	}
	return false
}
