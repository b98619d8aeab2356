package catalogue

import (
	"context"
	"maps"
	"net/http"
	"runtime"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"golang.org/x/sync/errgroup"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/normalise"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// Transition is a change of a stack's status. From is empty for a new stack.
type Transition struct{ From, To string }

// Inspect plays each scenario that can run on the player's target, an emulator.
func (c *Catalogue) Inspect(ctx context.Context, player play.Player) error {
	client := cloudformation.NewFromConfig(player.Target.Config)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, entry := range c.Entries {
		if entry.Unsupported == "" && entry.SkipReason(player.Target) == "" {
			group.Go(func() error { return entry.inspect(ctx, player, client) })
		}
	}
	var table map[string][]string
	if player.Target.Control(ctx, http.MethodGet, "transitions", nil, &table) == nil {
		for _, from := range slices.Sorted(maps.Keys(table)) {
			for _, to := range table[from] {
				c.Possible = append(c.Possible, Transition{from, to})
			}
		}
	}
	return group.Wait()
}

func (e *Entry) inspect(ctx context.Context, player play.Player, client *cloudformation.Client) error {
	watcher, newKeeper := &watcher{client: client, read: map[string]bool{}}, player.NewKeeper
	player.NewKeeper = func(t *transcript.Transcript) play.Keeper {
		watcher.Keeper = newKeeper(t)
		return watcher
	}
	attempt := player.Play(ctx, e.ID, e.Body)
	played := attempt.Transcript
	if e.Own == nil {
		e.Facts = slices.DeleteFunc(attempt.Result.Evidence, func(e result.Evidence) bool { return e.Kind != result.Fact })
		e.Stale = e.Snapshot != nil && !played.Stopped && e.Snapshot.IsStale(played)
		e.Unrecorded = e.Snapshot == nil && len(played.Observations) > 0
	}
	for _, call := range played.Calls {
		if call.Purpose != transcript.Cleanup && !slices.Contains(e.Operations, call.Operation) {
			e.Operations = append(e.Operations, call.Operation)
		}
	}
	e.Transitions, e.demands = watcher.transitions, normalise.New(played).Demands()
	return ctx.Err()
}

// watcher reads the history of a play's stacks just before they are cleaned up,
// so that what clean-up does to them is not counted as reached.
type watcher struct {
	play.Keeper
	client      *cloudformation.Client
	stacks      []string
	read        map[string]bool
	transitions []Transition
}

func (w *watcher) After(call transcript.Call) {
	if id, _ := call.Reply["StackId"].(string); id != "" {
		w.stacks = append(w.stacks, id)
	}
	w.Keeper.After(call)
}

func (w *watcher) CleanUp(ctx context.Context) error {
	for _, id := range w.stacks {
		w.readHistory(ctx, id)
	}
	return w.Keeper.CleanUp(ctx)
}

// readHistory follows nested stacks. A stack that cannot be read reaches nothing.
func (w *watcher) readHistory(ctx context.Context, id string) {
	if w.read[id] {
		return
	}
	w.read[id] = true
	var statuses []string // newest first
	pages := cloudformation.NewDescribeStackEventsPaginator(w.client, &cloudformation.DescribeStackEventsInput{StackName: &id})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return
		}
		for _, event := range page.StackEvents {
			switch physicalID := aws.ToString(event.PhysicalResourceId); {
			case physicalID == id:
				statuses = append(statuses, string(event.ResourceStatus))
			case physicalID != "" && aws.ToString(event.ResourceType) == events.StackType:
				w.readHistory(ctx, physicalID)
			}
		}
	}
	from := ""
	for _, to := range slices.Backward(slices.Compact(statuses)) {
		if transition := (Transition{from, to}); !slices.Contains(w.transitions, transition) {
			w.transitions = append(w.transitions, transition)
		}
		from = to
	}
}
