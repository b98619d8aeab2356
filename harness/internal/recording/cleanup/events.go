package cleanup

import (
	"context"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

func stackThing(id string) ledger.Thing {
	return ledger.Thing{Type: stackType, Name: events.StackName(id), ID: id}
}

func (c *Cleaner) eventsOf(ctx context.Context, stackID string) ([]events.Event, error) {
	listed, err := c.list(ctx, "cloudformation.DescribeStackEvents", document{"StackName": stackID}, "StackEvents")
	if isGone(err) {
		if name, live := c.liveName(ctx, stackID); live {
			listed, err = c.list(ctx, "cloudformation.DescribeStackEvents", document{"StackName": name}, "StackEvents")
		} else if c.target.Kind == target.KindEmulator {
			return events.History(c.events[stackID]), nil // as they were last seen
		}
	}
	if isGone(err) || isMissingOperation(err) {
		return nil, nil
	}
	var newestFirst []any
	for _, event := range listed {
		newestFirst = append(newestFirst, event)
	}
	c.events[stackID] = newestFirst
	return events.History(newestFirst), err
}

// madeBy lists, newest first, what these stacks and all their descendants made
// and did not delete.
func (c *Cleaner) madeBy(ctx context.Context, things []ledger.Thing) ([]ledger.Thing, error) {
	var made []ledger.Thing
	visited := map[string]bool{}
	for queue := stacksAmong(things); len(queue) > 0; queue = queue[1:] {
		id := queue[0].ID
		if visited[id] {
			continue
		}
		visited[id] = true
		history, err := c.eventsOf(ctx, id)
		if err != nil {
			return nil, err
		}
		left, children := readEvents(id, history)
		made, queue = append(made, left...), append(queue, children...)
	}
	return made, nil
}

// readEvents gives what a stack made and did not delete, and every child it had.
func readEvents(stackID string, history []events.Event) (left, children []ledger.Thing) {
	var all []ledger.Thing
	// A resource whose creation has only begun may yet turn out to be someone else's.
	// One that was imported is ours only if the ledger or another stack says so.
	begun, complete, imported := map[ledger.Thing]bool{}, map[ledger.Thing]bool{}, map[ledger.Thing]bool{}
	for _, event := range history {
		thing, ok := subjectOf(event, stackID)
		if !ok {
			continue
		}
		if _, known := begun[thing]; !known {
			all, begun[thing] = append(all, thing), false
		}
		switch status, reason := event.Status, event.Reason; {
		case status == "DELETE_COMPLETE":
			begun[thing], complete[thing] = false, false
		case strings.HasPrefix(status, "IMPORT_"):
			imported[thing] = true
		case status == "CREATE_COMPLETE" || status == "UPDATE_COMPLETE":
			complete[thing] = complete[thing] || !imported[thing]
		case reason == events.Initiated:
			begun[thing] = true
		case !isStack(thing) && strings.Contains(strings.ReplaceAll(strings.ToLower(reason), " ", ""), "alreadyexist"):
			begun[thing] = false
		}
	}
	slices.Reverse(all)
	children = stacksAmong(all)
	return slices.DeleteFunc(all, func(thing ledger.Thing) bool { return !begun[thing] && !complete[thing] }), children
}

// subjectOf gives the resource that an event is about, if there is one to delete.
func subjectOf(event events.Event, stackID string) (ledger.Thing, bool) {
	thing := ledger.Thing{Type: event.Type, Name: event.PhysicalID}
	if thing.Name == "" || thing.Name == stackID || event.IsOwn() || leavesNothing(thing.Type) {
		return thing, false
	}
	if isStack(thing) {
		return stackThing(thing.Name), true
	}
	return thing, true
}

// deletedElsewhere reports whether a stack took a resource over and then deleted it. The events of the
// stack that made it do not show that.
func (c *Cleaner) deletedElsewhere(thing ledger.Thing) bool {
	for stackID, newestFirst := range c.events {
		imported, deleted := false, false
		for _, event := range events.History(newestFirst) {
			if subject, ok := subjectOf(event, stackID); ok && subject == thing {
				imported, deleted = imported || event.Status == "IMPORT_COMPLETE", event.Status == "DELETE_COMPLETE"
			}
		}
		if imported && deleted {
			return true
		}
	}
	return false
}
