package cleanup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
)

// guard refuses a call that would change something that exists and that this
// play did not create. A call about what does not exist can do no harm.
func (k *Keeper) guard(ctx context.Context, call transcript.Call) error {
	if err := k.guardRequest(ctx, call); err != nil {
		return err
	}
	inspector := k.inspector()
	subjects, err := k.subjectsOfPlan(ctx, call)
	if err != nil {
		return err
	}
	subjects = append(subjects, subjectsOf(call, k.play.Identity)...)
	// The ARN of a change set is enough to execute it, with no stack named.
	if changeSet := pattern.Text(call.Input, "ChangeSetName"); strings.HasPrefix(changeSet, "arn:") && !k.isUnique(changeSet) {
		reply, err := inspector.call(ctx, "cloudformation.DescribeChangeSet", document{"ChangeSetName": changeSet})
		if err == nil {
			subjects = append(subjects, ledger.Thing{Type: stackType, Name: pattern.Text(reply, "StackId")})
		} else if !isGone(err) && !isMalformed(err) {
			return fmt.Errorf("finding out whose change set %s is: %w", changeSet, err)
		}
	}
	for _, thing := range subjects {
		if k.isUnique(thing.Name) || slices.ContainsFunc(inspector.page.Things, entryFor(thing)) {
			continue
		}
		exists, err := inspector.exists(ctx, thing)
		var made []ledger.Thing
		if exists {
			made, err = inspector.madeBy(ctx, slices.DeleteFunc(stacksAmong(inspector.page.Things), func(t ledger.Thing) bool { return t.ID == "" }))
		}
		if err != nil {
			return fmt.Errorf("finding out whose %s is: %w", thing, err)
		}
		if exists && !slices.ContainsFunc(made, entryFor(thing)) {
			return fmt.Errorf("%s would touch %s, which this scenario did not create", call.Operation, thing)
		}
	}
	return k.guardTree(ctx, call)
}

// entryFor gives a test of whether a ledger's entry is the thing that a call names.
func entryFor(subject ledger.Thing) func(ledger.Thing) bool {
	return func(ours ledger.Thing) bool {
		if subject.Type == registryType && typeNameIn(ours.Name) == subject.Name {
			return true
		}
		return ours.Proven() && ours.Type == subject.Type &&
			(ours.Name == subject.Name || ours.ID == subject.Name || ours.Type == queueType && strings.HasSuffix(subject.Name, "/"+ours.Name))
	}
}

// subjectsOf lists what a call that changes something refers to.
func subjectsOf(call transcript.Call, at transcript.Identity) []ledger.Thing {
	if strings.HasPrefix(call.Operation, "cloudcontrol.") {
		return controlledSubjects(call)
	}
	var subjects []ledger.Thing
	add := func(resourceType, name string) {
		if name != "" {
			subjects = append(subjects, ledger.Thing{Type: resourceType, Name: name})
		}
	}
	created, name := createdBy(call, at)
	add(created.resourceType, name)
	service, operation, _ := strings.Cut(call.Operation, ".")
	for _, k := range kinds() {
		// Attaching a policy changes only what it is attached to.
		attaches := k.resourceType == policyType && (strings.HasPrefix(operation, "Attach") || strings.HasPrefix(operation, "Detach"))
		if k.service != service || attaches || k.resourceType == created.resourceType {
			continue
		}
		transcript.EachText(call.Input, func(member, text string) {
			if member == k.member || member == k.member+"s" {
				add(k.resourceType, text)
			}
		})
	}
	// DynamoDB's batches name their tables in keys.
	batch, _ := call.Input["RequestItems"].(document)
	for table := range batch {
		add(tableType, table)
	}
	if service == "cloudformation" {
		add(registryType, typeNameIn(pattern.Text(call.Input, "Arn")))
	}
	// A stack that imports a resource deletes it in the end.
	imports, _ := pattern.Objects(call.Input["ResourcesToImport"])
	for _, imported := range imports {
		transcript.EachText(imported["ResourceIdentifier"], func(_, text string) { add(pattern.Text(imported, "ResourceType"), text) })
	}
	return subjects
}

// guardTree refuses a scenario's own deletion of a root whose nested stacks wait for it.
func (k *Keeper) guardTree(ctx context.Context, call transcript.Call) error {
	if call.Operation != "cloudformation.DeleteStack" {
		return nil
	}
	inspector := k.inspector()
	stack, err := inspector.describe(ctx, pattern.Text(call.Input, "StackName"))
	var below tree
	if isFailedUpdate(pattern.Text(stack, "StackStatus")) {
		below, err = inspector.survey(ctx, pattern.Text(stack, "StackId"), "")
	}
	switch {
	case err != nil && !isGone(err) && !isMalformed(err):
		return fmt.Errorf("finding out whether nested stacks wait for the stack: %w", err)
	case below.waiting != nil:
		return errors.New("deleting the stack now could strand its nested stacks, which wait for its update: roll that back first")
	}
	return nil
}
