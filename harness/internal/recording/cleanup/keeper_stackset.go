package cleanup

import (
	"context"
	"fmt"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
)

// beforeSetChanges guards a call on a stack set, and enters the stacks of its instances. The call may
// make the set forget them, by retaining a stack or by trying again where a create failed.
func (k *Keeper) beforeSetChanges(ctx context.Context, call transcript.Call) error {
	set := pattern.Text(call.Input, "StackSetName")
	if set == "" || call.Operation == "cloudformation.CreateStackSet" || call.Operation == "cloudformation.DeleteStackSet" {
		return nil
	}
	onAWS := k.cleaner.target.Kind == target.KindAWS
	if err := k.guardTargets(call); err != nil && onAWS {
		return err
	}
	page := k.cleaner.page
	if !k.isUnique(set) && !slices.ContainsFunc(page.Things, entryFor(ledger.Thing{Type: stackSetType, Name: set})) {
		return nil // its stacks may be someone else's
	}
	inspector := k.inspector()
	instances, err := inspector.listOfSet(ctx, "cloudformation.ListStackInstances", set)
	if err != nil && onAWS && !isGone(err) && !isMalformed(err) {
		return fmt.Errorf("finding the stacks of %s: %w", set, err)
	}
	before := len(page.Things)
	for _, stack := range inspector.stacksOf(instances) {
		if !slices.ContainsFunc(page.Things, func(entered ledger.Thing) bool { return entered.ID == stack.ID }) {
			page.Things = append(page.Things, stack)
		}
	}
	if len(page.Things) == before {
		return nil
	}
	return page.Save()
}

// guardTargets refuses a call that would take a set into another account, or hand it a stack of
// someone else's to delete.
func (k *Keeper) guardTargets(call transcript.Call) (err error) {
	ours := func(id string) bool {
		return k.isUnique(id) || slices.ContainsFunc(k.cleaner.page.Things, entryFor(ledger.Thing{Type: stackType, Name: id}))
	}
	transcript.EachText(call.Input, func(member, text string) {
		switch {
		case member == "Accounts" && text != k.play.Identity.Account:
			err = fmt.Errorf("%s would act in account %s, and only %s may be used", call.Operation, text, k.play.Identity.Account)
		case member == "AccountsUrl" || member == "OrganizationalUnitIds" || member == "StackIdsUrl":
			err = fmt.Errorf("%s would act on whatever its %s holds, which may not be this scenario's", call.Operation, member)
		case member == "StackIds" && !ours(text):
			err = fmt.Errorf("%s would touch %s %s, which this scenario did not create", call.Operation, stackType, text)
		}
	})
	return err
}
