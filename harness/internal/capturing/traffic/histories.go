package traffic

import (
	"context"
	"maps"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// maxEvents bounds the events of all the stacks together. No scenario file could hold more.
const maxEvents = 100_000

// readHistories reads the events of each stack that the command named, and of those nested in it.
func (l *Log) readHistories(ctx context.Context, c *Capture) {
	var ids []string
	since := map[string]string{}
	for _, earlier := range c.Earlier {
		ids = append(ids, slices.Sorted(maps.Keys(earlier.lastEvents))...)
		maps.Copy(since, earlier.lastEvents)
	}
	for _, call := range c.Calls {
		if call.Input["StackName"] != nil {
			described, _ := pattern.Objects(call.Reply["Stacks"])
			for _, stack := range append(described, call.Reply) {
				ids = append(ids, pattern.Text(stack, "StackId"))
			}
		}
	}
	seen, room := map[string]bool{"": true}, maxEvents
	for ; len(ids) > 0; ids = ids[1:] {
		if seen[ids[0]] {
			continue
		}
		seen[ids[0]] = true
		if l.target.Kind == target.KindAWS {
			l.read(ctx, describeStacks, document{"StackName": ids[0]}) // its status tells whether the events lag
		}
		history, whole := l.readHistory(ctx, ids[0], since[ids[0]], room)
		if !whole {
			c.Unread = append(c.Unread, events.StackName(ids[0]))
			continue
		}
		c.Histories[ids[0]], room = history, room-len(history)
		for _, event := range events.History(history) {
			if event.Type == events.StackType {
				ids = append(ids, event.PhysicalID)
			}
		}
	}
}

// readHistory gives a stack's events that are newer than the one with the id since, or all of them. It
// reports false if they cannot be read, or are more than there is room for.
func (l *Log) readHistory(ctx context.Context, id, since string, room int) (history []any, whole bool) {
	for reply, err := range sdkcall.Pages(document{"StackName": id}, l.pages(ctx, ListEvents)) {
		if err != nil || len(history) >= room {
			return nil, false
		}
		page, _ := reply["StackEvents"].([]any)
		if known := slices.IndexFunc(page, func(event any) bool { return since != "" && events.Of(event).ID == since }); known >= 0 {
			return append(history, page[:known]...), true
		}
		history = append(history, page...)
	}
	return history, true
}
