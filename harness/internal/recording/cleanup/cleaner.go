package cleanup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/lag"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
)

// Cleaner deletes what one ledger page proves to be ours.
type Cleaner struct {
	target *target.Target
	page   *ledger.Page
	// events holds the last listing of each stack's events, newest first.
	events map[string][]any
	// inboxes are the URLs of the queues that requests of custom resources may come to.
	inboxes []any
	// live holds the stacks that were found by name.
	live []ledger.Thing
	// listed is what ListStacks gave, if that was needed.
	listed []document
	// halted is set once the target stops answering or a stack could be stranded, and ends all calls.
	halted error
}

// NewCleaner prepares to clean up after a page.
func NewCleaner(t *target.Target, page *ledger.Page) *Cleaner {
	return &Cleaner{target: t, page: page, events: map[string][]any{}}
}

// Remaining lists what [Cleaner.Clean] would delete. It changes nothing.
func (c *Cleaner) Remaining(ctx context.Context) ([]ledger.Thing, error) {
	things, err := c.roots(ctx)
	if err != nil {
		return nil, err
	}
	made, err := c.madeBy(ctx, things)
	if err != nil {
		return nil, err
	}
	var remaining []ledger.Thing
	for _, thing := range slices.Concat(things, made) {
		if exists, err := c.exists(ctx, thing); err != nil {
			return nil, err
		} else if exists && !slices.ContainsFunc(remaining, thing.Is) {
			remaining = append(remaining, thing)
		}
	}
	return remaining, nil
}

// Doubtful lists what exists under a name on the page, and yet may be someone
// else's: the name is not unique, and the call to create it was never answered.
func (c *Cleaner) Doubtful(ctx context.Context) []ledger.Thing {
	return slices.DeleteFunc(slices.Clone(c.page.Things), func(thing ledger.Thing) bool {
		if thing.Proven() {
			return true
		}
		exists, err := c.exists(ctx, thing)
		return !exists && err == nil
	})
}

// Clean deletes everything, and then the page. If something is left, so is the page.
func (c *Cleaner) Clean(ctx context.Context) error {
	defer c.page.Release()
	ctx = lag.Remember(ctx)
	things, err := c.roots(ctx)
	if err != nil {
		return err
	}
	slices.Reverse(things)
	stacks := stacksAmong(things)
	// One deletion can free the way for another, as an importer's does for its
	// exporter's, so rounds go on for as long as they get somewhere.
	gone := map[ledger.Thing]bool{}
	for before := -1; before < len(gone) && c.halted == nil; {
		before = len(gone)
		stackErr := c.removeAll(ctx, setsFirst(things), gone)
		made, listErr := c.madeBy(ctx, stacks)
		// Retained children go before the resources that they still hold.
		rest := slices.Concat(stacksAmong(made), made, slices.DeleteFunc(slices.Clone(things), goesFirst))
		if err = errors.Join(stackErr, listErr, c.removeAll(ctx, rest, gone)); err == nil {
			return c.page.Discard()
		}
	}
	return cmp.Or(c.halted, err)
}

func isStack(thing ledger.Thing) bool { return thing.Type == stackType }

func stacksAmong(things []ledger.Thing) []ledger.Thing {
	return slices.DeleteFunc(slices.Clone(things), func(thing ledger.Thing) bool { return !isStack(thing) })
}

func (c *Cleaner) removeAll(ctx context.Context, things []ledger.Thing, gone map[ledger.Thing]bool) error {
	var problems []error
	tried := map[ledger.Thing]bool{}
	for _, thing := range things {
		if gone[thing] || tried[thing] {
			continue
		}
		tried[thing] = true
		if err := unlessGone(c.remove(ctx, thing)); err != nil && !c.isAbsent(ctx, thing, err) {
			problems = append(problems, fmt.Errorf("%s: %w", thing, err))
		} else {
			gone[thing] = true
		}
	}
	return errors.Join(problems...)
}

// isAbsent is for a delete that was refused as malformed. The create may have been refused for the
// same name, and then there is nothing to delete.
func (c *Cleaner) isAbsent(ctx context.Context, thing ledger.Thing, refusal error) bool {
	if !isMalformed(refusal) {
		return false
	}
	exists, err := c.exists(ctx, thing)
	return err == nil && !exists
}

// roots gives the things on the page that are proven to be ours, with an id for every stack. A deleted
// stack answers only to its id, and its events say what it left behind.
func (c *Cleaner) roots(ctx context.Context) ([]ledger.Thing, error) {
	var things []ledger.Thing
	for _, thing := range c.page.Things {
		switch {
		case !thing.Proven():
		case !isStack(thing) || thing.ID != "":
			things = append(things, thing)
		default:
			stacks, err := c.stacksNamed(ctx, thing.Name)
			if err != nil {
				return nil, err
			}
			things = append(things, stacks...)
		}
	}
	return things, nil
}

// stacksNamed lists the account's stacks only if none of that name lives, and then only once: the
// listing lags, and holds all that were deleted in 90 days.
func (c *Cleaner) stacksNamed(ctx context.Context, name string) (stacks []ledger.Thing, err error) {
	if i := slices.IndexFunc(c.live, func(stack ledger.Thing) bool { return stack.Name == name }); i >= 0 {
		return []ledger.Thing{c.live[i]}, nil // it may have been deleted since
	}
	if stack, lives := c.liveStack(ctx, name); lives {
		c.live = append(c.live, stack)
		return []ledger.Thing{stack}, nil
	}
	if c.listed == nil {
		if c.listed, err = c.list(ctx, "cloudformation.ListStacks", document{}, "StackSummaries"); err != nil {
			return nil, err
		}
	}
	for _, stack := range c.listed {
		if pattern.Text(stack, "StackName") == name {
			stacks = append(stacks, stackThing(pattern.Text(stack, "StackId")))
		}
	}
	return stacks, nil
}

// liveStack gives the stack that has a name now, if the target shows one.
func (c *Cleaner) liveStack(ctx context.Context, name string) (stack ledger.Thing, lives bool) {
	described, _ := c.describe(ctx, name)
	id := pattern.Text(described, "StackId")
	return stackThing(id), id != ""
}
