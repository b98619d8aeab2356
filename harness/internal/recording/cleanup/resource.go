package cleanup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
)

func (c *Cleaner) remove(ctx context.Context, thing ledger.Thing) error {
	if isControlled(thing) {
		return c.removeControlled(ctx, thing)
	}
	switch thing.Type {
	case stackType:
		return c.removeStack(ctx, thing.ID)
	case stackSetType:
		return c.removeStackSet(ctx, thing)
	case instanceType:
		return c.removeInstance(ctx, thing)
	case registryType:
		return c.deregisterType(ctx, thing)
	case versionType, moduleType, hookType:
		return c.deregisterVersion(ctx, thing.Name)
	}
	k, known := kindOf(thing.Type)
	if !known {
		if c.target.Kind != target.KindAWS {
			return nil // it costs nothing, and an emulator may have no API for it
		}
		if c.deletedElsewhere(thing) {
			return nil
		}
		return errors.New("only its stack could delete this type: delete it yourself")
	}
	if k.optional() {
		return c.removeOptional(ctx, k, thing)
	}
	subject, err := c.subject(ctx, k, thing)
	if err != nil {
		return err
	}
	_, err = c.call(ctx, k.service+"."+k.remove, subject)
	if err == nil || isGone(err) || len(k.parts) == 0 && thing.Type != bucketType {
		return err
	}
	if thing.Type == bucketType {
		err = c.emptyBucket(ctx, thing.Name)
	} else {
		err = c.removeParts(ctx, k, thing.Name)
	}
	if err == nil {
		_, err = c.call(ctx, k.service+"."+k.remove, subject)
	}
	return err
}

// subject gives the members by which a call refers to a thing.
func (c *Cleaner) subject(ctx context.Context, k kind, thing ledger.Thing) (document, error) {
	switch {
	case thing.Type == registryType:
		return document{k.member: thing.Name, "Type": cmp.Or(thing.ID, "RESOURCE")}, nil
	case thing.Type == queueType && !strings.Contains(thing.Name, "://"):
		reply, err := c.call(ctx, "sqs.GetQueueUrl", document{"QueueName": thing.Name})
		return document{k.member: reply["QueueUrl"]}, err
	}
	return document{k.member: cmp.Or(thing.ID, thing.Name)}, nil
}

// exists reports whether a thing is there. It assumes so of a type that it cannot ask about.
func (c *Cleaner) exists(ctx context.Context, thing ledger.Thing) (bool, error) {
	if thing.Type == instanceType {
		return c.instanceRemains(ctx, thing)
	}
	if isControlled(thing) {
		return c.existsControlled(ctx, thing)
	}
	k, known := kindOf(thing.Type)
	if !known {
		return true, nil
	}
	subject, err := c.subject(ctx, k, thing)
	var reply document
	if err == nil {
		reply, err = c.call(ctx, k.service+"."+k.find, subject)
	}
	if isGone(err) || isMalformed(err) {
		return false, nil
	}
	return err == nil && pattern.Select(reply, "Stacks.0.StackStatus") != "DELETE_COMPLETE" && pattern.Select(reply, "StackSet.Status") != "DELETED", err
}

func (c *Cleaner) removeParts(ctx context.Context, k kind, name string) error {
	for _, p := range k.parts {
		err := c.drain(ctx, k.service+"."+p.list, document{k.member: name}, p.path, func(item any) error {
			_, err := c.call(ctx, k.service+"."+p.remove, document{k.member: name, p.member: item})
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// maxRounds ends the draining of a listing that never becomes empty.
const maxRounds = 1000

// drain removes what a listing gives until it gives nothing, so it needs no paging.
func (c *Cleaner) drain(ctx context.Context, operation string, input document, path string, remove func(item any) error) error {
	for range maxRounds {
		reply, err := c.call(ctx, operation, input)
		if err != nil && !isMissingOperation(err) {
			return err
		}
		items, _ := pattern.Select(reply, path).([]any)
		if len(items) == 0 {
			return nil
		}
		for _, item := range items {
			if err := unlessGone(remove(item)); err != nil {
				return err
			}
		}
	}
	return fmt.Errorf("%s never comes back empty", operation)
}

func (c *Cleaner) emptyBucket(ctx context.Context, bucket string) error {
	remove := func(item any) error {
		object, _ := item.(document)
		_, err := c.call(ctx, "s3.DeleteObject", document{"Bucket": bucket, "Key": object["Key"], "VersionId": object["VersionId"]})
		return err
	}
	if err := c.drain(ctx, "s3.ListObjectsV2", document{"Bucket": bucket}, "Contents", remove); err != nil {
		return err
	}
	return c.drain(ctx, "s3.ListObjectVersions", document{"Bucket": bucket}, "[Versions,DeleteMarkers].@flatten", remove)
}

// removeOptional deletes a function, a log group, a secret or a table. On an emulator it only tries,
// with a cleaner of its own, since a missing service may answer anything.
func (c *Cleaner) removeOptional(ctx context.Context, k kind, thing ledger.Thing) error {
	input := document{k.member: thing.Name}
	if thing.Type == secretType {
		input["ForceDeleteWithoutRecovery"] = true // or its name stays taken for 30 days
	}
	if c.target.Kind != target.KindAWS {
		_, _ = NewCleaner(c.target, c.page).call(ctx, k.service+"."+k.remove, input)
		return nil
	}
	return c.target.Poll(ctx, func() (bool, error) {
		_, err := c.call(ctx, k.service+"."+k.remove, input)
		// A table cannot be deleted until it is active.
		if hasCode(err, "ResourceInUseException") {
			return false, nil
		}
		return true, err
	})
}
