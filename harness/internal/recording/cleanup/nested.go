package cleanup

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// On AWS, deleting a root whose nested stacks are in the middle of an update can leave them in progress
// for good, and the User Guide's only remedy is AWS Support. This file keeps that from happening.

// tree is what a survey found below a stack.
type tree struct {
	// waiting describes the nested stacks that are in the middle of an update.
	waiting []document
	// failed lists what failed to roll back, as ResourcesToSkip names it.
	failed []any
}

func isUpdating(status string) bool {
	return strings.HasPrefix(status, "UPDATE_") && !events.Settled(status)
}

func isFailedUpdate(status string) bool {
	return status == "UPDATE_ROLLBACK_FAILED" || status == "UPDATE_FAILED"
}

// settleTree ends the updates of a stack and of those below it. If it cannot, it halts the whole
// clean-up, since the rollback will need the stack's children, templates and roles.
func (c *Cleaner) settleTree(ctx context.Context, id string) error {
	if c.target.Kind != target.KindAWS {
		return nil
	}
	rollbacks := 0
	err := c.target.Poll(ctx, func() (bool, error) {
		stack, err := c.describe(ctx, id)
		status := pattern.Text(stack, "StackStatus")
		if err != nil || strings.HasPrefix(status, "DELETE_") {
			return true, err
		}
		if isUpdating(status) {
			c.endUpdates(ctx, stack)
			return false, nil
		}
		// The status may be a stale one, so the children are looked at whatever it is.
		below, err := c.survey(ctx, id, "")
		switch {
		case err != nil || below.waiting == nil:
			return true, err
		case !isFailedUpdate(status):
			c.endUpdates(ctx, below.waiting...)
			return false, nil
		case rollbacks == maxDeletes:
			return true, fmt.Errorf("its nested stacks still wait after %d rollbacks", rollbacks)
		}
		rollbacks++
		return false, c.rollBack(ctx, id, status, below.failed)
	})
	if err != nil && !isGone(err) && c.halted == nil {
		c.halted = fmt.Errorf("%s: its update could not be ended, so nothing more was deleted: %s", stackThing(id), err.Error())
	}
	return err
}

// endUpdates cancels the updates that can be, and answers the custom resources that any may wait for.
func (c *Cleaner) endUpdates(ctx context.Context, stacks ...document) {
	for _, stack := range stacks {
		if stack["StackStatus"] == "UPDATE_IN_PROGRESS" {
			_, _ = c.call(ctx, "cloudformation.CancelUpdateStack", document{"StackName": stack["StackId"]}) // if refused, it has just ended
		}
	}
	c.answerRequests(ctx)
}

func (c *Cleaner) rollBack(ctx context.Context, id, status string, skip []any) (err error) {
	if status == "UPDATE_FAILED" {
		_, err = c.call(ctx, "cloudformation.RollbackStack", document{"StackName": id})
	} else {
		_, err = c.call(ctx, "cloudformation.ContinueUpdateRollback", document{"StackName": id, "ResourcesToSkip": skip})
	}
	if err == nil {
		return nil
	}
	if stack, _ := c.describe(ctx, id); stack != nil && stack["StackStatus"] != status {
		return nil // the status was stale
	}
	return textOnly(err)
}

// survey looks at every stack below one. Prefix is that of this stack's own resources in ResourcesToSkip.
func (c *Cleaner) survey(ctx context.Context, id, prefix string) (found tree, err error) {
	history, err := c.eventsOf(ctx, id)
	for _, logicalID := range failedInRollback(history) {
		found.failed = append(found.failed, prefix+logicalID)
	}
	_, children := readEvents(id, history)
	for _, child := range children {
		described, err := c.describe(ctx, child.ID)
		status := pattern.Text(described, "StackStatus")
		if isGone(err) || status == "DELETE_COMPLETE" {
			continue
		} else if err != nil {
			return tree{}, err
		}
		below, err := c.survey(ctx, child.ID, child.Name+".")
		if err != nil {
			return tree{}, err
		}
		if isUpdating(status) {
			found.waiting = append(found.waiting, described)
		}
		found.waiting, found.failed = append(found.waiting, below.waiting...), append(found.failed, below.failed...)
	}
	return found, err
}

// deleteRootFirst is for a stack on the page that an import has since nested in another.
func (c *Cleaner) deleteRootFirst(ctx context.Context, id string) error {
	if c.target.Kind != target.KindAWS || len(stacksAmong(c.page.Things)) < 2 {
		return nil
	}
	stack, _ := c.describe(ctx, id) // a failure shows again in the deletion
	root := pattern.Text(stack, "RootId")
	if root == "" || root == id || !slices.ContainsFunc(c.page.Things, entryFor(ledger.Thing{Type: stackType, Name: root})) {
		return nil
	}
	return unlessGone(c.deleteStack(ctx, root, root))
}

// failedInRollback leaves out nested stacks and updates that were cancelled, which cannot be skipped.
func failedInRollback(history []events.Event) (logicalIDs []string) {
	rollingBack := false
	for _, event := range history {
		if event.IsOwn() {
			rollingBack = event.Status == "UPDATE_ROLLBACK_IN_PROGRESS" || event.Status == "UPDATE_ROLLBACK_FAILED"
			continue
		}
		logicalIDs = slices.DeleteFunc(logicalIDs, func(id string) bool { return id == event.LogicalID })
		if rollingBack && event.Status == "UPDATE_FAILED" && event.Type != stackType && !event.IsCancellation() {
			logicalIDs = append(logicalIDs, event.LogicalID)
		}
	}
	return logicalIDs
}
