package play

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// These bound what is spent on explaining one wait.
const (
	whyPatience = 5 * time.Second
	whyPages    = 20
	whyDepth    = 5
	whyEvents   = 300 // kept for the timeline
)

// sayWhy adds to a wait that went wrong the first failure among its stack's events,
// and keeps those events as a timeline. Look has the calls of the wait's last look.
func (p *Play) sayWhy(difference *result.Difference, want string, look []transcript.Call) {
	stack, subject := awaited(look)
	if stack == "" || p.purpose == transcript.Cleanup {
		return
	}
	// The scenario did not ask for these calls, so neither the transcript nor the invariants see them.
	ctx, cancel := context.WithTimeout(sdkcall.Unwatched(p.ctx), min(whyPatience, p.target.Patience))
	defer cancel()
	timeline := result.Timeline{Step: difference.Step}
	if want != "" {
		timeline.Expected = []events.Summary{{Resource: subject, Status: want}}
	}
	for depth, prefix := 0, ""; stack != "" && depth < whyDepth; depth++ {
		history := p.latestOperation(ctx, stack)
		for _, event := range history {
			// A child's own events repeat those that its parent has of it.
			if (depth == 0 || !event.IsOwn()) && len(timeline.Actual) < whyEvents {
				timeline.Actual = append(timeline.Actual, summary(prefix, event))
			}
		}
		failure, found := firstFailure(history)
		if !found || depth > 0 && failure.IsOwn() && difference.Failure.Reason != "" {
			break
		}
		difference.Failure, stack = new(summary(prefix, failure)), ""
		if failure.Type == events.StackType && !failure.IsOwn() {
			stack, prefix = failure.PhysicalID, prefix+failure.LogicalID+"/"
		}
	}
	if timeline.Actual != nil {
		p.result.Timelines = append(p.result.Timelines, timeline)
	}
}

// awaited gives the stack that a look asked about, and the logical id of what it waited for.
func awaited(look []transcript.Call) (stack, subject string) {
	for _, call := range look {
		if named, _ := call.Input["StackName"].(string); named != "" && strings.HasPrefix(call.Operation, "cloudformation.DescribeStack") {
			logicalID, _ := call.Input["LogicalResourceId"].(string)
			stack, subject = named, cmp.Or(logicalID, events.StackName(named))
		}
	}
	return stack, subject
}

// latestOperation gives its events, oldest first, or none if the target will not tell.
func (p *Play) latestOperation(ctx context.Context, stack string) []events.Event {
	var history []events.Event
	input := map[string]any{"StackName": stack}
	for range whyPages {
		request, err := sdkcall.Named("cloudformation.DescribeStackEvents", input)
		if err != nil {
			break
		}
		page, err := p.detour.Send(ctx, request, false)
		if err != nil {
			break
		}
		history = append(events.History(page["StackEvents"]), history...)
		if input["NextToken"] = page["NextToken"]; page["NextToken"] == nil {
			break
		}
	}
	history = slices.DeleteFunc(history, events.Event.IsConsistencyCheck)
	for i := range history {
		history[i].StackName = cmp.Or(history[i].StackName, events.StackName(stack))
	}
	operations := events.Operations(history)
	latest := len(operations) - 1
	if latest < 0 {
		return nil
	}
	// A delete that the scenario did not ask for is the end of the operation that failed.
	if latest > 0 && operations[latest][0].Status == "DELETE_IN_PROGRESS" && !strings.Contains(p.phase, "DeleteStack") {
		return slices.Concat(operations[latest-1:]...)
	}
	return operations[latest]
}

// firstFailure prefers a resource's failure to the stack's own account of it.
func firstFailure(history []events.Event) (events.Event, bool) {
	at := slices.IndexFunc(history, func(e events.Event) bool {
		return strings.HasSuffix(e.Status, "_FAILED") && !e.IsOwn() && !e.IsCancellation()
	})
	if at < 0 {
		at = slices.IndexFunc(history, func(e events.Event) bool { return result.IsFailure(e.Status) && e.Reason != "" })
	}
	if at < 0 {
		return events.Event{}, false
	}
	return history[at], true
}

func summary(prefix string, event events.Event) events.Summary {
	return events.Summary{Resource: prefix + event.LogicalID, Type: event.Type, Status: event.Status, Reason: event.Reason}
}
