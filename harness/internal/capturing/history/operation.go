package history

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/internal/events"
)

// Kind is what a user asked of a stack.
type Kind string

// The kinds. The last three go on from an operation that did not succeed.
const (
	Create   Kind = "create"
	Update   Kind = "update"
	Delete   Kind = "delete"
	Import   Kind = "import"
	Cancel   Kind = "cancel"
	Rollback Kind = "rollback"
	Continue Kind = "continue-rollback"
)

// Operation is one call of a user's, and all that followed from it.
type Operation struct {
	Number int
	Kind   Kind
	// Events are those of every stack, and Own those that are about the root stack itself.
	Events, Own []*Event
	// From is the root's status before, and is empty if the history does not go back so far.
	From string
	// StartMissing says that the history begins after the operation did.
	StartMissing bool
}

// Status is the root's last status in the operation, or "".
func (o *Operation) Status() string {
	if len(o.Own) == 0 {
		return ""
	}
	return o.Own[len(o.Own)-1].Status
}

// Ended reports whether the operation reached its end, and was neither interrupted nor cut off.
func (o *Operation) Ended() bool {
	return o.Status() != "" && !strings.HasSuffix(o.Status(), "_IN_PROGRESS")
}

// Failed reports whether anything went wrong. A recovery that works has not failed.
func (o *Operation) Failed() bool {
	if o.Kind == Cancel || o.Kind == Delete && o.Ended() && o.Status() != "DELETE_COMPLETE" {
		return true
	}
	return slices.ContainsFunc(o.Events, func(e *Event) bool {
		return strings.HasSuffix(e.Status, "_FAILED") || (o.Kind == Create || o.Kind == Update) && strings.Contains(e.Status, "ROLLBACK")
	})
}

func (o *Operation) String() string {
	return fmt.Sprintf("%d: %s at %s, %s", o.Number, o.Kind, cmp.Or(o.Events[0].Timestamp, o.Events[0].Place), cmp.Or(o.Status(), "unfinished"))
}

// Operations cuts the history wherever the user made a call.
func (h *History) Operations() []*Operation {
	current := &Operation{Number: 1, StartMissing: true}
	var all []*Operation
	for _, e := range h.Events {
		isOwn := e.Stack == h.Root && e.IsOwn() && !e.IsConsistencyCheck()
		if kind := startedBy(e, current.Status()); isOwn && kind != "" {
			if len(current.Events) > 0 {
				all = append(all, current)
			}
			current = &Operation{Number: len(all) + 1, Kind: kind, From: current.Status()}
		}
		if current.Events = append(current.Events, e); isOwn {
			current.Own = append(current.Own, e)
		}
	}
	all = append(all, current)
	if all[0].StartMissing {
		all[0].Kind = h.guessKind(all[0])
	}
	for _, o := range all {
		if o.Kind == Create && slices.ContainsFunc(o.Own, func(e *Event) bool { return strings.HasPrefix(e.Status, "IMPORT_") }) {
			o.Kind = Import
		}
	}
	return all
}

// startedBy says which operation a stack's own event starts, given its status before, or gives "".
func startedBy(e *Event, before string) Kind {
	if byUser := e.Reason == events.UserInitiated; !byUser && (!events.Settled(before) || before == "" && e.Reason != "") {
		return ""
	}
	switch e.Status {
	case "REVIEW_IN_PROGRESS", "CREATE_IN_PROGRESS", "IMPORT_IN_PROGRESS":
		if before == "REVIEW_IN_PROGRESS" {
			return ""
		}
		if e.Status == "IMPORT_IN_PROGRESS" {
			return Import
		}
		return Create
	case "UPDATE_IN_PROGRESS":
		return Update
	}
	if e.Reason != events.UserInitiated && e.Reason != "" { // the stack went on by itself, as after failed validation
		return ""
	}
	switch {
	case e.Status == "DELETE_IN_PROGRESS":
		return Delete
	case e.Status != "ROLLBACK_IN_PROGRESS" && e.Status != "UPDATE_ROLLBACK_IN_PROGRESS", e.Reason == "":
		return ""
	case before == "UPDATE_ROLLBACK_FAILED":
		return Continue
	case before == "UPDATE_FAILED" || e.Status == "ROLLBACK_IN_PROGRESS":
		return Rollback
	}
	return Cancel
}

// guessKind tells an operation whose start is missing by the statuses that it came to.
func (h *History) guessKind(o *Operation) Kind {
	kind := Delete
	for _, e := range o.Events {
		switch {
		case e.Stack != h.Root:
		case strings.HasPrefix(e.Status, "IMPORT_"):
			return Import
		case strings.HasPrefix(e.Status, "UPDATE_"):
			return Update
		case !strings.HasPrefix(e.Status, "DELETE_") || strings.HasSuffix(e.Reason, "Delete requested by user."),
			e.listsID && e.PhysicalID == "" && !e.IsOwn(): // only a failed create leaves a resource with no id
			kind = Create
		}
	}
	return kind
}

// Episode gives the operation that choice names, by number or OperationId. Before it come all the others
// since the stack was last stable. With no choice it takes the last that failed, or else the last.
func Episode(all []*Operation, choice string) ([]*Operation, error) {
	last := -1
	for i, o := range all {
		named := choice == strconv.Itoa(o.Number) || slices.ContainsFunc(o.Own, func(e *Event) bool { return e.OperationID == choice })
		if choice == "" && o.Failed() || choice != "" && named {
			last = i
		}
	}
	if last < 0 && choice != "" {
		return nil, fmt.Errorf("the history has no operation %q; its operations are 1 to %d, and --list shows them", choice, len(all))
	}
	if last < 0 {
		last = len(all) - 1
	}
	first := last
	for first > 0 && !isStable(all[first].From) {
		first--
	}
	return all[first : last+1], nil
}

func isStable(status string) bool {
	return strings.HasSuffix(status, "_COMPLETE") && status != "ROLLBACK_COMPLETE"
}
