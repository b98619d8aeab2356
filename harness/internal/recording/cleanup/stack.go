package cleanup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// maxDeletes bounds the attempts on one stack. Each that fails retains what
// failed, which lets the next reach the resources beneath.
const maxDeletes = 10

// removeStack deletes a stack, in whatever state a scenario left it. Some emulators
// refuse or ignore a stack's id, so there it tries the name as well.
func (c *Cleaner) removeStack(ctx context.Context, id string) error {
	err := c.deleteStack(ctx, id, id)
	if err == nil {
		return nil
	}
	name, live := c.liveName(ctx, id)
	if !live {
		return err
	}
	// Once it is deleted, its name can no longer tell what it left behind.
	_, _ = c.eventsOf(ctx, id)
	return c.deleteStack(ctx, id, name)
}

// liveName gives the name of a stack on an emulator, and reports whether the name still
// means that stack and no other. AWS is only ever given the id.
func (c *Cleaner) liveName(ctx context.Context, id string) (name string, live bool) {
	if name = stackThing(id).Name; c.target.Kind != target.KindEmulator || name == id {
		return "", false
	}
	stack, _ := c.describe(ctx, name)
	return name, pattern.Text(stack, "StackId") == id && pattern.Text(stack, "StackStatus") != "DELETE_COMPLETE"
}

// deleteStack deletes a stack, which it calls by ref: its id or its name.
func (c *Cleaner) deleteStack(ctx context.Context, id, ref string) error {
	if err := c.deleteRootFirst(ctx, id); err != nil {
		return err
	}
	input, failures := document{"StackName": ref}, 0
	for range maxDeletes {
		// An update that is in the way of one attempt may have failed by the next.
		if err := c.settleTree(ctx, id); err != nil {
			return err
		}
		_, refusal := c.call(ctx, "cloudformation.DeleteStack", input)
		if refusal != nil {
			if err := c.unblock(ctx, ref, refusal); err != nil {
				return err
			}
			continue
		}
		// An emulator that has ignored the id may never settle the stack.
		stack, err := c.await(ctx, ref, func(status string) bool {
			return events.Settled(status) || ref == id && c.target.Kind == target.KindEmulator && !strings.HasPrefix(status, "DELETE_")
		})
		switch status := pattern.Text(stack, "StackStatus"); {
		case err != nil || status == "DELETE_COMPLETE":
			return err
		case status != "DELETE_FAILED":
			// The deletion was called off, as it is while an export is in use.
			return fmt.Errorf("it stays %s: %s", status, pattern.Text(stack, "StackStatusReason"))
		}
		failed, err := c.clearFailures(ctx, id)
		if err != nil {
			return err
		}
		// What is retained is found in the events afterwards, and deleted directly.
		if failures++; failures > 1 {
			input["RetainResources"] = failed
		}
	}
	return fmt.Errorf("it was not deleted in %d attempts", maxDeletes)
}

// unblock removes the cause of a refused deletion, or returns the refusal.
func (c *Cleaner) unblock(ctx context.Context, id string, refusal error) error {
	stack, err := c.describe(ctx, id)
	status := pattern.Text(stack, "StackStatus")
	switch {
	case err != nil:
		return err
	case stack["EnableTerminationProtection"] == true:
		_, err = c.call(ctx, "cloudformation.UpdateTerminationProtection", document{"StackName": id, "EnableTerminationProtection": false})
		return err
	case status == "UPDATE_IN_PROGRESS":
		// If this is refused the update has just ended, which does as well.
		_, _ = c.call(ctx, "cloudformation.CancelUpdateStack", document{"StackName": id})
	case isGone(refusal):
		return refusal // although it was just described
	case events.Settled(status) && !strings.Contains(refusal.Error(), "_IN_PROGRESS") && !strings.Contains(refusal.Error(), "Throttling"):
		return refusal
	}
	_, err = c.await(ctx, id, events.Settled)
	return err
}

func (c *Cleaner) describe(ctx context.Context, id string) (document, error) {
	reply, err := c.call(ctx, "cloudformation.DescribeStacks", document{"StackName": id})
	if err != nil {
		return nil, err
	}
	stacks, _ := pattern.Objects(reply["Stacks"])
	if len(stacks) == 0 {
		return nil, errors.New("DescribeStacks gave no stack")
	}
	return stacks[0], nil
}

func (c *Cleaner) await(ctx context.Context, id string, done func(status string) bool) (stack document, err error) {
	err = c.target.Poll(ctx, func() (bool, error) {
		stack, err = c.describe(ctx, id)
		over := done(pattern.Text(stack, "StackStatus"))
		if err == nil && !over {
			c.answerRequests(ctx)
		}
		return over, err
	})
	return stack, err
}

// clearFailures gives the logical ids of the resources that stand in
// DELETE_FAILED, and does what it can to let them go next time.
func (c *Cleaner) clearFailures(ctx context.Context, id string) (failed []any, err error) {
	history, err := c.eventsOf(ctx, id)
	if err != nil {
		return nil, err
	}
	ours, _ := readEvents(id, history)
	seen := map[string]bool{}
	for _, event := range slices.Backward(history) {
		logicalID := event.LogicalID
		if event.IsOwn() {
			if event.Status == "DELETE_IN_PROGRESS" {
				break // the start of this attempt
			}
			continue
		}
		if !seen[logicalID] && event.Status == "DELETE_FAILED" {
			failed = append(failed, logicalID)
			if thing, ok := subjectOf(event, id); ok && slices.Contains(ours, thing) {
				c.emptyBucketsOf(ctx, thing)
			}
		}
		seen[logicalID] = true
	}
	return failed, c.halted
}

// emptyBucketsOf empties a bucket, or those of a nested stack. Whatever goes wrong here
// shows when the stack fails to delete again.
func (c *Cleaner) emptyBucketsOf(ctx context.Context, thing ledger.Thing) {
	switch thing.Type {
	case bucketType:
		_ = c.emptyBucket(ctx, thing.Name)
	case stackType:
		made, _ := c.madeBy(ctx, []ledger.Thing{thing})
		for _, inner := range made {
			if inner.Type == bucketType {
				c.emptyBucketsOf(ctx, inner)
			}
		}
	}
}
