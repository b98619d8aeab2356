package cleanup

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
)

const (
	stackSetType = "AWS::CloudFormation::StackSet"
	// instanceType is the stack of a set's instance, in any region. CloudFormation has no such resource.
	instanceType = "AWS::CloudFormation::StackInstance"
)

// setsFirst gives the order in which stacks go: after the sets and their stacks, which may need the
// roles and exports of the others.
func setsFirst(things []ledger.Thing) (ordered []ledger.Thing) {
	for _, resourceType := range []string{stackSetType, instanceType, stackType} {
		for _, thing := range things {
			if thing.Type == resourceType {
				ordered = append(ordered, thing)
			}
		}
	}
	return ordered
}

func goesFirst(thing ledger.Thing) bool { return setsFirst([]ledger.Thing{thing}) != nil }

// removeStackSet stops a set's operations, and deletes its instances and then the set. It deletes this
// account's stacks itself: an operation cannot stop while one of them waits, nor delete one that is
// protected, nor work at all once its roles are gone.
func (c *Cleaner) removeStackSet(ctx context.Context, set ledger.Thing) error {
	if exists, err := c.exists(ctx, set); !exists || err != nil {
		return err
	}
	gone := map[ledger.Thing]bool{}
	err := c.target.Poll(ctx, func() (bool, error) {
		done, err := c.emptySet(ctx, set.Name, gone)
		if done && err == nil {
			_, err = c.call(ctx, "cloudformation.DeleteStackSet", document{"StackSetName": set.Name})
		}
		// The listing of operations lags, so it may have missed one that had just begun.
		if hasCode(err, "OperationInProgressException") {
			return false, nil
		}
		return done, err
	})
	if failure := failureIn(err); failure != nil && failure.Code != "StackSetNotFoundException" {
		return textOnly(err)
	}
	return err
}

// emptySet takes a set as far towards having no instances as it can without waiting for an operation to stop.
func (c *Cleaner) emptySet(ctx context.Context, set string, gone map[ledger.Thing]bool) (done bool, err error) {
	idle, err := c.stopOperations(ctx, set)
	if err != nil {
		return false, err
	}
	instances, err := c.listOfSet(ctx, "cloudformation.ListStackInstances", set)
	if err == nil {
		err = c.removeAll(ctx, c.stacksOf(instances), gone)
	}
	if err != nil || !idle {
		return false, err
	}
	regions := map[string][]any{}
	for _, instance := range instances {
		account := pattern.Text(instance, "Account")
		regions[account] = append(regions[account], instance["Region"])
	}
	for _, account := range slices.Sorted(maps.Keys(regions)) {
		if err := c.deleteInstances(ctx, set, account, regions[account]); err != nil {
			return false, err
		}
	}
	return true, nil
}

// listOfSet gives nothing on an emulator that lacks the listing.
func (c *Cleaner) listOfSet(ctx context.Context, operation, set string) ([]document, error) {
	summaries, err := c.list(ctx, operation, document{"StackSetName": set}, "Summaries")
	if isMissingOperation(err) {
		return nil, nil
	}
	return summaries, err
}

func isUnderWay(status any) bool {
	return status == "RUNNING" || status == "QUEUED" || status == "STOPPING"
}

// stopOperations reports whether there was nothing left to stop.
func (c *Cleaner) stopOperations(ctx context.Context, set string) (idle bool, err error) {
	operations, err := c.listOfSet(ctx, "cloudformation.ListStackSetOperations", set)
	idle = true
	for _, operation := range operations {
		idle = idle && !isUnderWay(operation["Status"])
		if isUnderWay(operation["Status"]) && operation["Status"] != "STOPPING" {
			// If this is refused the operation has just ended, which does as well.
			_, _ = c.call(ctx, "cloudformation.StopStackSetOperation", document{"StackSetName": set, "OperationId": operation["OperationId"]})
		}
	}
	return idle, err
}

// stacksOf gives the stacks that instances have in the target's own account.
func (c *Cleaner) stacksOf(instances []document) (stacks []ledger.Thing) {
	for _, instance := range instances {
		if id := pattern.Text(instance, "StackId"); id != "" && instance["Account"] == c.target.Identity.Account {
			stacks = append(stacks, ledger.Thing{Type: instanceType, Name: stackThing(id).Name, ID: id})
		}
	}
	return stacks
}

// deleteInstances leaves another account's stacks to the set, since nothing else can reach them.
func (c *Cleaner) deleteInstances(ctx context.Context, set, account string, regions []any) error {
	started, err := c.call(ctx, "cloudformation.DeleteStackInstances", document{
		"StackSetName": set, "Accounts": []any{account}, "Regions": regions, "RetainStacks": account == c.target.Identity.Account,
	})
	if err != nil {
		return err
	}
	return c.target.Poll(ctx, func() (bool, error) {
		reply, err := c.call(ctx, "cloudformation.DescribeStackSetOperation", document{"StackSetName": set, "OperationId": started["OperationId"]})
		switch status := pattern.Select(reply, "StackSetOperation.Status"); {
		case isMissingOperation(err) || status == "SUCCEEDED":
			return true, nil
		case err != nil || isUnderWay(status):
			return false, err
		default:
			return true, fmt.Errorf("deleting its instances in account %s ended as %v", account, status)
		}
	})
}

// inRegionOf gives a cleaner of an instance's stack alone, in that stack's region, and the context for it.
func (c *Cleaner) inRegionOf(ctx context.Context, instance ledger.Thing) (context.Context, *Cleaner) {
	there := *c.target
	if id, err := arn.Parse(instance.ID); err == nil && id.Region != there.Identity.Region {
		there.Config.Region, there.Identity.Region = id.Region, id.Region
		there.Clients = sdkcall.New(there.Config)
		// The invariants hold every reply to the play's own region.
		ctx = sdkcall.Unwatched(ctx)
	}
	page := ledger.NewPage("", PlaceOf(&there), c.page.Scenario)
	page.Things = []ledger.Thing{stackThing(instance.ID)}
	cleaner := NewCleaner(&there, page)
	cleaner.events, cleaner.halted = c.events, c.halted
	return ctx, cleaner
}

// removeInstance deletes an instance's stack, and what that retained or leaked.
func (c *Cleaner) removeInstance(ctx context.Context, instance ledger.Thing) error {
	ctx, there := c.inRegionOf(ctx, instance)
	if err := there.Clean(ctx); err != nil {
		return textOnly(err)
	}
	return nil
}

func (c *Cleaner) instanceRemains(ctx context.Context, instance ledger.Thing) (bool, error) {
	ctx, there := c.inRegionOf(ctx, instance)
	remaining, err := there.Remaining(ctx)
	return len(remaining) > 0, err
}
