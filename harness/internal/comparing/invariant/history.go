package invariant

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// history checks a stack's newest events or, if whole, all of them.
func (r reading) history(about *stack, newestFirst []any, whole bool) {
	// An event of another stack, or one with a member amiss, has been reported already.
	history := events.History(newestFirst)
	history = slices.DeleteFunc(history, func(e events.Event) bool {
		return e.StackID != "" && e.StackID != about.id && r.stacks[e.StackID] != nil
	})
	for i := range history {
		history[i].StackName = about.name
	}
	r.unchanged(about, newestFirst, whole)
	if !r.inOrder(history) {
		return
	}
	r.story(about, history, whole)
	r.oneOperation(history)
	if whole {
		about.testClaims(history)
	}
	if about.quiet != nil {
		about.quiet.events = &eventsReading{r, history}
	}
}

func (r reading) unchanged(about *stack, newestFirst []any, whole bool) {
	now := make(map[string]any, len(newestFirst))
	for _, event := range newestFirst {
		id := textAt(event, "EventId")
		if _, shared := now[id]; shared {
			return // an id that two events share says nothing of either
		}
		if id != "" {
			now[id] = event
		}
	}
	for _, id := range sortedKeys(about.listed, func(id string, was any) bool { return !sameEvent(was, now[id]) }) {
		was := about.listed[id]
		switch event, present := now[id]; {
		case !present && whole:
			r.broke(breach{rule: eventsStay, path: "StackEvents.#", kind: result.Missing, want: was})
		case !present:
			now[id] = was
		default:
			r.broke(breach{rule: eventsStay, path: "StackEvents.#", want: was, got: event})
		}
	}
	about.listed = now
}

// sameEvent is reflect.DeepEqual, but quick for members that are text.
func sameEvent(a, b any) bool {
	first, isObject := a.(object)
	second, bothAre := b.(object)
	if !isObject || !bothAre {
		return reflect.DeepEqual(a, b)
	}
	return maps.EqualFunc(first, second, func(a, b any) bool {
		if _, isText := a.(string); isText {
			return a == b
		}
		return reflect.DeepEqual(a, b)
	})
}

func (r reading) inOrder(history []events.Event) bool {
	var latest time.Time
	for _, e := range history {
		at, err := time.Parse(time.RFC3339Nano, e.Timestamp)
		if err != nil {
			continue
		}
		if at.Before(latest) {
			r.broke(breach{rule: eventOrder, path: "StackEvents.#.Timestamp", kind: result.WrongOrder, want: "not before " + latest.Format(time.RFC3339Nano), got: e.Timestamp})
			return false
		}
		latest = at
	}
	return true
}

const settledStatus = "(a settled status)"

// unknown stands for a status that a listing does not show.
const unknown = "?"

// story checks that each event can follow those before it.
func (r reading) story(about *stack, history []events.Event, whole bool) {
	const path = "StackEvents.#.ResourceStatus"
	// start stands for the event before a resource's first.
	start := &events.Event{Status: unknown}
	if whole {
		start.Status = ""
	}
	status, latest := start.Status, map[string]*events.Event{}
	for i := range history {
		e := &history[i]
		switch {
		case e.LogicalID == "" || e.Status == "":
			status, start.Status = unknown, unknown
			clear(latest)
			continue
		case e.IsOwn():
			if status != unknown && !events.CanFollow(status, e.Status) {
				r.broke(breach{rule: transition, path: path, want: "(a status that can follow)", got: e.Status + " after " + cmp.Or(status, "nothing"), steady: true, message: "for the stack"})
			}
			if status = e.Status; events.Settled(status) {
				r.nothingInProgress(status, latest)
			}
		case status != unknown && status != "" && events.Settled(status):
			r.broke(breach{rule: settled, path: path, kind: result.Extra, got: e.Status, message: e.LogicalID + " has this event while the stack is " + status})
		default:
			r.resourceStep(cmp.Or(latest[e.LogicalID], start), e)
		}
		switch {
		case !e.IsOwn():
			latest[e.LogicalID] = e
		case e.PhysicalID != "" && e.PhysicalID != about.id && e.StackID == about.id:
			r.broke(breach{rule: stackID, path: "StackEvents.#.PhysicalResourceId", kind: result.WrongID, want: about.id, got: e.PhysicalID})
		case e.Type != "" && e.Type != events.StackType:
			r.broke(breach{rule: agreement, path: "StackEvents.#.ResourceType", want: events.StackType, got: e.Type, message: "this is the stack's own event"})
		}
	}
}

// resourceStep checks a resource's event against its last. AWS leaves out many starts:
// of a delete when nothing was made, and of an update that is taken back.
func (r reading) resourceStep(last, e *events.Event) {
	deletedBefore := last.Status == "DELETE_COMPLETE" && last.PhysicalID != "" && last.PhysicalID == e.PhysicalID
	if e.Status == "CREATE_COMPLETE" && last.Status != "CREATE_IN_PROGRESS" && last.Status != unknown ||
		e.Status == "DELETE_COMPLETE" && (last.Status == "CREATE_COMPLETE" || deletedBefore) {
		start := strings.TrimSuffix(e.Status, "_COMPLETE") + "_IN_PROGRESS"
		r.broke(breach{rule: transition, path: "StackEvents.#.ResourceStatus", want: e.Status + " after " + start,
			got: e.Status + " after " + cmp.Or(last.Status, "nothing"), steady: true, message: "for the resource " + e.LogicalID})
	}
	// Once a resource has gone or failed, its logical id may come back with another type.
	if (last.Status == "CREATE_COMPLETE" || !events.Settled(last.Status)) && last.Type != "" && e.Type != "" && e.Type != last.Type {
		r.broke(breach{rule: agreement, path: "StackEvents.#.ResourceType", want: last.Type, got: e.Type, message: "the event before this one of " + e.LogicalID + " says otherwise"})
	}
}

// nothingInProgress forgets what it reports, so that each resource counts once.
func (r reading) nothingInProgress(status string, latest map[string]*events.Event) {
	for _, id := range sortedKeys(latest, func(_ string, e *events.Event) bool { return isBusy(status, e.Status, e.Type) }) {
		r.broke(breach{rule: settled, path: "StackEvents.#.ResourceStatus", want: settledStatus, got: latest[id].Status, steady: true, message: id + " is left so when the stack is " + status})
		delete(latest, id)
	}
}

// isBusy reports whether a resource should have finished. A child may wait, in
// progress, for a parent that has failed.
func isBusy(stackStatus, status, resourceType string) bool {
	return !events.Settled(status) && (resourceType != events.StackType || !strings.HasSuffix(stackStatus, "_FAILED"))
}

// oneOperation checks that the id on the events changes only where the stack starts
// something. A resource may still finish under the operation that a delete cut short.
func (r reading) oneOperation(history []events.Event) {
	var before, current string
	for _, e := range history {
		switch {
		case e.OperationID == "":
		case current == "" || e.IsOwn() && !strings.HasSuffix(e.Status, "_COMPLETE") && !strings.HasSuffix(e.Status, "_FAILED"):
			before, current = current, e.OperationID
		case e.OperationID != current && (e.IsOwn() || e.OperationID != before):
			r.broke(breach{rule: operationID, path: "StackEvents.#.OperationId", kind: result.WrongID, want: current, got: e.OperationID})
		}
	}
}
