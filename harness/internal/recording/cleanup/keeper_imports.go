package cleanup

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
)

// enterRefactorStacks enters the stacks that a refactor may create. The reply names none of them, so
// only a unique name can prove one ours. AWS is not asked to create any other.
func (k *Keeper) enterRefactorStacks(ctx context.Context, call transcript.Call) error {
	if call.Operation != "cloudformation.CreateStackRefactor" || call.Input["EnableStackCreation"] != true {
		return nil
	}
	page := k.cleaner.page
	definitions, _ := pattern.Objects(call.Input["StackDefinitions"])
	for _, definition := range definitions {
		name := pattern.Text(definition, "StackName")
		thing := ledger.Thing{Type: stackType, Name: name, Unique: k.isUnique(name)}
		switch {
		case strings.HasPrefix(name, "arn:") || slices.ContainsFunc(page.Things, entryFor(thing)):
		case thing.Unique:
			page.Things = append(page.Things, thing)
		case k.cleaner.target.Kind == target.KindAWS:
			if exists, _ := k.inspector().exists(ctx, thing); !exists {
				return fmt.Errorf("%s would create %s, which clean-up could not tell from someone else's: give it a name of this scenario's", call.Operation, thing)
			}
		}
	}
	return page.Save()
}

// subjectsOfPlan lists what a call changes though it names only a plan: the stacks of a refactor, and the
// resources that ImportExistingResources found by their names.
func (k *Keeper) subjectsOfPlan(ctx context.Context, call transcript.Call) (subjects []ledger.Thing, err error) {
	importsExisting := func(earlier transcript.Call) bool { return earlier.Input["ImportExistingResources"] == true }
	switch {
	case call.Operation == "cloudformation.ExecuteStackRefactor":
		subjects, err = k.inspector().stacksOfRefactor(ctx, call.Input["StackRefactorId"])
	case call.Operation == "cloudformation.ExecuteChangeSet" && slices.ContainsFunc(k.play.Calls, importsExisting):
		subjects, err = k.inspector().importedBy(ctx, document{"ChangeSetName": call.Input["ChangeSetName"], "StackName": call.Input["StackName"]})
	}
	if err != nil && !isGone(err) && !isMalformed(err) {
		return nil, fmt.Errorf("finding out what %s would change: %w", call.Operation, err)
	}
	return subjects, nil
}

func (c *Cleaner) stacksOfRefactor(ctx context.Context, id any) (stacks []ledger.Thing, err error) {
	reply, err := c.call(ctx, "cloudformation.DescribeStackRefactor", document{"StackRefactorId": id})
	ids, _ := reply["StackIds"].([]any)
	for _, stackID := range ids {
		stacks = append(stacks, ledger.Thing{Type: stackType, Name: fmt.Sprint(stackID)})
	}
	return stacks, err
}

// importedBy lists what a change set, and those of its nested stacks, would import.
func (c *Cleaner) importedBy(ctx context.Context, changeSet document) (imported []ledger.Thing, err error) {
	changes, err := c.list(ctx, "cloudformation.DescribeChangeSet", changeSet, "Changes")
	for _, change := range changes {
		resource, _ := change["ResourceChange"].(document)
		if resource["Action"] == "Import" {
			imported = append(imported, ledger.Thing{Type: pattern.Text(resource, "ResourceType"), Name: pattern.Text(resource, "PhysicalResourceId")})
		}
		if nested := pattern.Text(resource, "ChangeSetId"); nested != "" {
			inside, err := c.importedBy(ctx, document{"ChangeSetName": nested})
			if err != nil {
				return nil, err
			}
			imported = append(imported, inside...)
		} else if resource["ResourceType"] == stackType && (resource["Action"] == "Add" || resource["Action"] == "Modify") {
			return nil, fmt.Errorf("the nested stack %v could import something which this scenario did not create: "+
				"give ImportExistingResources together with IncludeNestedStacks", resource["LogicalResourceId"])
		}
	}
	return imported, err
}
