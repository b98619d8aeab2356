package search

import (
	"context"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/normalise"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/verdict"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/cleanup"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// removeLeaks deletes what a faulty emulator has made and not owned up to, which clean-up cannot
// find: a resource that has no event, the stack of a create that was refused, or a second stack of one name.
func removeLeaks(ctx context.Context, on Side, attempt play.Attempt, made map[string]string) {
	ctx, cancel := context.WithTimeout(ctx, on.Patience)
	defer cancel()
	page := ledger.NewPage("", cleanup.PlaceOf(on.Target), attempt.Transcript.Scenario)
	for name, resourceType := range made {
		if id, err := normalise.Variables(attempt.Transcript).FillText(name); err == nil {
			page.Things = append(page.Things, ledger.Thing{Type: resourceType, Name: id, Unique: true})
		}
	}
	// A stack that has stalled once would only do so again.
	if uids := attempt.Transcript.UIDs; len(uids) > 0 && uids[0] != "" && !slices.ContainsFunc(attempt.Result.Differences, verdict.TimedOut) {
		page.Things = append(page.Things, liveStacks(ctx, on, "parity-"+uids[0])...)
	}
	_ = cleanup.NewCleaner(on.Target, page).Clean(ctx) // the target may lack the service
}

// liveStacks lists the root stacks whose names start with a prefix, as far as the target will say.
func liveStacks(ctx context.Context, on Side, prefix string) (things []ledger.Thing) {
	stacks, _ := sdkcall.List(map[string]any{}, "Stacks", func(input map[string]any) (map[string]any, error) {
		request, err := sdkcall.Named("cloudformation.DescribeStacks", input)
		if err != nil {
			return nil, err
		}
		return on.Clients.Do(ctx, request)
	})
	for _, stack := range stacks {
		name := pattern.Text(stack, "StackName")
		if strings.HasPrefix(name, prefix) && stack["RootId"] == nil && pattern.Text(stack, "StackStatus") != "DELETE_COMPLETE" {
			things = append(things, ledger.Thing{Type: events.StackType, Name: name, ID: pattern.Text(stack, "StackId"), Unique: true})
		}
	}
	return things
}
