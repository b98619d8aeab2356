package api

import (
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

func (a *API) describeEvents(in *cfn.DescribeEventsInput) (*cfn.DescribeEventsOutput, error) {
	events, err := a.selectEvents(in)
	if err != nil {
		return nil, err
	}
	events = slices.DeleteFunc(events, func(ev operationEvent) bool {
		otherOperation := in.OperationId != nil && aws.ToString(ev.OperationId) != *in.OperationId
		return otherOperation || in.Filters != nil && aws.ToBool(in.Filters.FailedEvents) && !isFailure(ev)
	})
	page, next, err := pageBackwards(a, len(events), in.NextToken, func(i int) (types.OperationEvent, int) {
		event := events[i].OperationEvent
		event.ResourceProperties = documentText(events[i].properties)
		return event, len(aws.ToString(event.ResourceProperties))
	})
	return &cfn.DescribeEventsOutput{OperationEvents: page, NextToken: next}, err
}

// operationEvent leaves the properties unwritten until the event is known to be on the page.
type operationEvent struct {
	types.OperationEvent
	properties map[string]any
}

func isFailure(ev operationEvent) bool {
	return ev.EventType == types.EventTypeValidationError || ev.EventType == types.EventTypeProvisioningError ||
		ev.OperationStatus == types.BeaconStackOperationStatusFailed
}

// selectEvents returns events oldest first.
func (a *API) selectEvents(in *cfn.DescribeEventsInput) ([]operationEvent, error) {
	switch {
	case in.ChangeSetName != nil && (in.StackName != nil || isARN(*in.ChangeSetName)):
		c, err := a.changeSet(in.ChangeSetName, in.StackName)
		if err != nil {
			return nil, err
		}
		return operationEvents(c.Stack, c.Operation, nil), nil
	case in.StackName != nil:
		s, err := a.stack(in.StackName, missingBracketed)
		if err != nil {
			return nil, err
		}
		return stackOperationEvents(s), nil
	case in.OperationId != nil:
		s := a.engine.StackOfOperation(*in.OperationId)
		if s == nil {
			return nil, apierr.Validation("Operation [%s] does not exist", *in.OperationId)
		}
		return stackOperationEvents(s), nil
	}
	return nil, apierr.Validation("One of ChangeSetName, OperationId or StackName must be specified")
}

func stackOperationEvents(s *engine.Stack) []operationEvent {
	progress := map[*engine.Operation][]*engine.Event{}
	for _, ev := range s.Events {
		progress[ev.Operation] = append(progress[ev.Operation], ev)
	}
	var events []operationEvent
	for _, op := range s.AllOperations() {
		events = append(events, operationEvents(s, op, progress[op])...)
	}
	return events
}

// operationEvents brackets an operation's findings and progress with its own start and end.
func operationEvents(s *engine.Stack, op *engine.Operation, progress []*engine.Event) []operationEvent {
	common := operationEvent{OperationEvent: types.OperationEvent{
		StackId: &s.ID, OperationId: &op.ID, OperationType: op.Type, ClientRequestToken: optional(op.Token.Text),
		Timestamp: &op.Start,
	}}
	start := common
	start.EventId, start.EventType = aws.String(op.ID+"-start"), types.EventTypeStackEvent
	start.OperationStatus, start.StartTime = types.BeaconStackOperationStatusInProgress, &op.Start
	events := []operationEvent{start}
	for _, finding := range op.Findings {
		events = append(events, findingEvent(common, finding))
	}
	for _, ev := range progress {
		events = append(events, progressEvent(common, ev))
	}
	if !op.End.IsZero() {
		end := start
		end.EventId, end.OperationStatus, end.Timestamp, end.EndTime = aws.String(op.ID+"-end"), op.Status, &op.End, &op.End
		events = append(events, end)
	}
	return events
}

func findingEvent(out operationEvent, finding engine.Finding) operationEvent {
	out.EventId, out.EventType = &finding.ID, types.EventTypeValidationError
	out.LogicalResourceId, out.ResourceType = &finding.LogicalID, &finding.Type
	out.ValidationName, out.ValidationPath, out.ValidationStatusReason = &finding.Check, &finding.Path, &finding.Reason
	out.ValidationStatus, out.ValidationFailureMode = types.ValidationStatusFailed, finding.Mode
	return out
}

func progressEvent(out operationEvent, ev *engine.Event) operationEvent {
	out.EventId, out.EventType, out.Timestamp = aws.String(ev.ID()), types.EventTypeProgressEvent, &ev.Time
	if !ev.Own && strings.HasSuffix(ev.Status, "_FAILED") {
		out.EventType = types.EventTypeProvisioningError
	}
	out.LogicalResourceId, out.PhysicalResourceId, out.ResourceType = &ev.LogicalID, &ev.PhysicalID, &ev.Type
	out.ResourceStatus, out.ResourceStatusReason = types.ResourceStatus(ev.Status), optional(ev.Reason)
	out.properties = ev.Properties
	return out
}
