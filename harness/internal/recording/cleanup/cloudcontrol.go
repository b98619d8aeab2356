package cleanup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/ledger"
)

// Cloud Control answers a create before it is done, and the answer need not name the resource. So the
// page first holds the request, and the resource takes its place once a reply shows that it was made.
const (
	createResource = "cloudcontrol.CreateResource"
	// requestType is for such a request; CloudFormation has no such resource. Its Name is the resource's
	// type and then its unique name, if it has one. Its ID is the request's token.
	requestType = "AWS::CloudControl::Request"
	// byControl is the ID of a thing whose Name is its identifier in Cloud Control.
	byControl = "cloudcontrol"
)

func isControlled(thing ledger.Thing) bool { return thing.Type == requestType || thing.ID == byControl }

func hasEnded(event document) bool {
	return !slices.Contains([]string{"PENDING", "IN_PROGRESS", "CANCEL_IN_PROGRESS"}, pattern.Text(event, "OperationStatus"))
}

// madeByRequest gives the resource that a create may have left. Unless the create succeeded, only
// a unique name shows that it is not someone else's.
func madeByRequest(request ledger.Thing, event document) []ledger.Thing {
	typeName, name, _ := strings.Cut(request.Name, " ")
	id := pattern.Text(event, "Identifier")
	unique := request.Unique && strings.Contains(id, name)
	if id == "" || !unique && pattern.Text(event, "OperationStatus") != "SUCCESS" {
		return nil
	}
	if typeName == stackType {
		return []ledger.Thing{stackThing(id)}
	}
	return []ledger.Thing{{Type: typeName, Name: id, ID: byControl, Unique: unique}}
}

// eventsOfRequest finds a request by its token or, if it was never answered, by its resource's name.
func (c *Cleaner) eventsOfRequest(ctx context.Context, request ledger.Thing) ([]document, error) {
	if request.ID != "" {
		reply, err := c.call(ctx, "cloudcontrol.GetResourceRequestStatus", document{"RequestToken": request.ID})
		event, _ := reply["ProgressEvent"].(document)
		if isGone(err) && c.target.Kind == target.KindAWS {
			return nil, errors.New("the request has expired: look for what it made yourself")
		}
		return []document{event}, err
	}
	typeName, name, _ := strings.Cut(request.Name, " ")
	creates := document{"ResourceRequestStatusFilter": document{"Operations": []any{"CREATE"}}}
	events, err := c.list(ctx, "cloudcontrol.ListResourceRequests", creates, "ResourceRequestStatusSummaries")
	return slices.DeleteFunc(events, func(event document) bool {
		id := pattern.Text(event, "Identifier")
		return pattern.Text(event, "TypeName") != typeName || !strings.Contains(id, name) && (id != "" || hasEnded(event))
	}), err
}

// awaitRequest gives what eventsOfRequest does, once all of them have ended.
func (c *Cleaner) awaitRequest(ctx context.Context, request ledger.Thing) (events []document, err error) {
	err = c.target.Poll(ctx, func() (bool, error) {
		events, err = c.eventsOfRequest(ctx, request)
		return !slices.ContainsFunc(events, func(event document) bool { return !hasEnded(event) }), err
	})
	return events, err
}

func (c *Cleaner) removeControlled(ctx context.Context, thing ledger.Thing) error {
	if thing.Type != requestType {
		return c.deleteResource(ctx, thing)
	}
	events, err := c.awaitRequest(ctx, thing)
	if err != nil {
		return err
	}
	for _, event := range events {
		for _, made := range madeByRequest(thing, event) {
			err = errors.Join(err, unlessGone(c.remove(ctx, made)))
		}
	}
	return err
}

// deleteResource falls back on the resource's own service, where clean-up can first empty a bucket or strip a role.
func (c *Cleaner) deleteResource(ctx context.Context, thing ledger.Thing) error {
	var reply document
	err := c.target.Poll(ctx, func() (done bool, err error) {
		reply, err = c.call(ctx, "cloudcontrol.DeleteResource", document{"TypeName": thing.Type, "Identifier": thing.Name})
		if hasCode(err, "ConcurrentOperationException") {
			return false, nil
		}
		return true, err
	})
	if token, _ := pattern.Select(reply, "ProgressEvent.RequestToken").(string); err == nil {
		var events []document
		if events, err = c.awaitRequest(ctx, ledger.Thing{ID: cmp.Or(token, "none")}); err == nil {
			err = requestFailure(events[0])
		}
	}
	if _, known := kindOf(thing.Type); known && err != nil && c.halted == nil {
		thing.ID = ""
		return c.remove(ctx, thing)
	}
	return err
}

func requestFailure(event document) error {
	if pattern.Text(event, "OperationStatus") == "SUCCESS" || pattern.Text(event, "ErrorCode") == "NotFound" {
		return nil
	}
	return fmt.Errorf("cloudcontrol.DeleteResource: %s: %s", pattern.Text(event, "OperationStatus"), pattern.Text(event, "StatusMessage"))
}

// existsControlled is exists for a resource, or for what a request made or is still making.
func (c *Cleaner) existsControlled(ctx context.Context, thing ledger.Thing) (bool, error) {
	if thing.Type != requestType {
		_, err := c.call(ctx, "cloudcontrol.GetResource", document{"TypeName": thing.Type, "Identifier": thing.Name})
		if isGone(err) || isMalformed(err) || hasCode(err, "UnsupportedActionException") {
			return false, nil
		}
		return err == nil, err
	}
	events, err := c.eventsOfRequest(ctx, thing)
	if err != nil {
		return false, unlessGone(err)
	}
	for _, event := range events {
		if !hasEnded(event) {
			return true, nil
		}
		for _, made := range madeByRequest(thing, event) {
			if exists, err := c.exists(ctx, made); exists || err != nil {
				return exists, err
			}
		}
	}
	return false, nil
}
