package api

import (
	"github.com/aws/aws-sdk-go-v2/aws"
	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
)

func (a *API) describeStackEvents(in *cfn.DescribeStackEventsInput) (*cfn.DescribeStackEventsOutput, error) {
	s, err := a.stack(in.StackName, missingBracketed)
	if err != nil {
		return nil, err
	}
	events, next, err := pageBackwards(a, len(s.Events), in.NextToken, func(i int) (types.StackEvent, int) {
		event := describeEvent(s, s.Events[i])
		return event, len(aws.ToString(event.ResourceProperties))
	})
	return &cfn.DescribeStackEventsOutput{StackEvents: events, NextToken: next}, err
}

func describeEvent(s *engine.Stack, ev *engine.Event) types.StackEvent {
	out := types.StackEvent{
		EventId: aws.String(ev.ID()), StackId: &s.ID, StackName: &s.Name, Timestamp: &ev.Time,
		LogicalResourceId: &ev.LogicalID, PhysicalResourceId: &ev.PhysicalID, ResourceType: &ev.Type,
		ResourceStatus: types.ResourceStatus(ev.Status), ResourceStatusReason: optional(ev.Reason),
		DetailedStatus: ev.Detail, ResourceProperties: documentText(ev.Properties),
	}
	if op := ev.Operation; op != nil {
		out.OperationId, out.ClientRequestToken = &op.ID, optional(op.Token.Text)
	}
	return out
}
