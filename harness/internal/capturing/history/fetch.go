package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
	"github.com/aws/smithy-go"

	"github.com/cfn-parity/cfn-parity/internal/events"
)

// fetcher makes only calls that read: DescribeStacks, DescribeStackEvents and GetTemplate.
type fetcher struct {
	client *cloudformation.Client
	events []*Event
	stacks map[string]Stack
}

// Fetch reads a stack and those nested in it.
func Fetch(ctx context.Context, config aws.Config, stack string) (*History, error) {
	f := &fetcher{client: cloudformation.NewFromConfig(config), stacks: map[string]Stack{}}
	id, err := f.stack(ctx, stack)
	if err != nil {
		return nil, err
	}
	h, err := assemble(f.events, id)
	if err != nil {
		return nil, err
	}
	h.HasIDs = true
	for _, e := range h.Events {
		e.Stack.Template, e.Stack.Parameters = f.stacks[e.StackID].Template, f.stacks[e.StackID].Parameters
	}
	return h, nil
}

func (f *fetcher) stack(ctx context.Context, nameOrID string) (id string, err error) {
	described, err := f.client.DescribeStacks(ctx, &cloudformation.DescribeStacksInput{StackName: &nameOrID})
	if err != nil {
		return "", err
	}
	if len(described.Stacks) != 1 || len(f.stacks) >= maxStacks {
		return "", fmt.Errorf("%s: the target does not describe one stack, or its nested stacks never end", nameOrID)
	}
	s := described.Stacks[0]
	id = aws.ToString(s.StackId)
	template, err := f.client.GetTemplate(ctx, &cloudformation.GetTemplateInput{StackName: &id, TemplateStage: types.TemplateStageProcessed})
	if err != nil {
		return "", err
	}
	parameters := map[string]string{}
	for _, p := range s.Parameters {
		parameters[aws.ToString(p.ParameterKey)] = aws.ToString(cmp.Or(p.ResolvedValue, p.ParameterValue))
	}
	f.stacks[id] = Stack{Template: aws.ToString(template.TemplateBody), Parameters: parameters}
	own, err := f.eventsOf(ctx, id, aws.ToString(s.StackName))
	if err != nil {
		return "", err
	}
	oldestFirst(own)
	f.events = append(f.events, own...)
	return id, f.children(ctx, own)
}

func (f *fetcher) children(ctx context.Context, own []*Event) error {
	for _, e := range own {
		if _, fetched := f.stacks[e.PhysicalID]; fetched || e.Type != events.StackType || e.PhysicalID == "" {
			continue
		}
		f.stacks[e.PhysicalID] = Stack{}
		if _, err := f.stack(ctx, e.PhysicalID); err != nil && !isGone(err) {
			return err
		}
	}
	return nil
}

// isGone recognises the answer about a child that was deleted so long ago that AWS has forgotten it.
func isGone(err error) bool {
	refusal, refused := errors.AsType[smithy.APIError](err)
	return refused && refusal.ErrorCode() == "ValidationError" && strings.Contains(refusal.ErrorMessage(), "does not exist")
}

func (f *fetcher) eventsOf(ctx context.Context, id, name string) ([]*Event, error) {
	var own []*Event
	pages := cloudformation.NewDescribeStackEventsPaginator(f.client, &cloudformation.DescribeStackEventsInput{StackName: &id})
	for count := 0; pages.HasMorePages(); count++ {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, e := range page.StackEvents {
			at := aws.ToTime(e.Timestamp).UTC().Format(time.RFC3339Nano)
			own = append(own, &Event{Place: name + " at " + at, Event: events.Event{
				ID: aws.ToString(e.EventId), StackID: id, StackName: name, OperationID: aws.ToString(e.OperationId), Timestamp: at,
				LogicalID: aws.ToString(e.LogicalResourceId), PhysicalID: aws.ToString(e.PhysicalResourceId), Type: aws.ToString(e.ResourceType),
				Status: string(e.ResourceStatus), DetailedStatus: string(e.DetailedStatus), Reason: aws.ToString(e.ResourceStatusReason),
			}})
		}
		if len(f.events)+max(len(own), count) > maxEvents {
			return nil, fmt.Errorf("%s: there are more than %d events, which is the limit; save the latest with describe-stack-events --max-items, and give them to --events", name, maxEvents)
		}
	}
	return own, nil
}
