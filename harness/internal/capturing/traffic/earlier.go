package traffic

import (
	"context"
	"strings"
	"sync"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// EarlierStack is a stack that was there before the command, as it was then.
type EarlierStack struct {
	// Stack is as DescribeStacks gives it. Resources are its own and its nested stacks', each with its StackId.
	Stack     map[string]any
	Resources []any
	Template  string
	// lastEvents has the id of the newest event, by the id of the stack and of each that is nested in it.
	lastEvents map[string]string
}

// once runs a look-up only the first time that a stack or an object is named. Another call that names
// it meanwhile waits for the look-up.
func (l *Log) once(subject any, lookUp func()) {
	first, _ := l.lookUps.LoadOrStore(subject, new(sync.Once))
	first.(*sync.Once).Do(lookUp)
}

// lookAround reads what a call relies on, before the call can change it.
func (l *Log) lookAround(ctx context.Context, call sdkcall.Request) {
	if call.Operation == "s3.PutObject" {
		l.once(Object{pattern.Text(call.Input, "Bucket"), pattern.Text(call.Input, "Key")}, func() {}) // the command made it, so it is never looked up
		l.lookAtObjects(ctx, pattern.Text(call.Input, "Body"))
	}
	if !strings.HasPrefix(call.Operation, "cloudformation.") {
		return
	}
	transcript.EachText(call.Input, func(member, text string) {
		switch member {
		case "StackName":
			l.once(events.StackName(text), func() { l.lookAtStack(ctx, text) })
		case "TemplateURL", "TemplateBody":
			l.lookAtObjects(ctx, text)
		}
	})
}

func (l *Log) lookAtStack(ctx context.Context, nameOrID string) {
	stack := l.describe(ctx, nameOrID)
	if stack == nil || stack["StackStatus"] == "DELETE_COMPLETE" || stack["ParentId"] != nil {
		return
	}
	earlier := &EarlierStack{Stack: stack, lastEvents: map[string]string{}, Template: pattern.Text(l.read(ctx, "cloudformation.GetTemplate", document{
		"StackName": stack["StackId"], "TemplateStage": "Original",
	}), "TemplateBody")}
	l.lookInside(ctx, earlier, pattern.Text(stack, "StackId"))
	l.lookAtObjects(ctx, earlier.Template)
	l.keep(earlier, func(c *Capture) { c.Earlier = append(c.Earlier, earlier) })
}

// lookInside reads the resources and the newest event of a stack, and of those nested in it.
func (l *Log) lookInside(ctx context.Context, earlier *EarlierStack, id string) {
	if _, seen := earlier.lastEvents[id]; seen || id == "" {
		return
	}
	input := document{"StackName": id}
	earlier.lastEvents[id], _ = pattern.Select(l.read(ctx, ListEvents, input), "StackEvents.0.EventId").(string)
	resources, _ := sdkcall.List(input, "StackResourceSummaries", l.pages(ctx, "cloudformation.ListStackResources")) // a part is better than none
	for _, resource := range resources {
		resource["StackId"], earlier.Resources = id, append(earlier.Resources, resource)
		if resource["ResourceType"] == events.StackType {
			l.lookInside(ctx, earlier, pattern.Text(resource, "PhysicalResourceId"))
		}
	}
}

// describe reads a stack of which nothing is known yet, and gives nil if there is none. Its last operation
// may have only just ended, so on AWS it asks a few times, until the status and the newest event agree.
func (l *Log) describe(ctx context.Context, nameOrID string) (stack document) {
	const mostLooks = 5
	looks := 0
	_ = l.target.Poll(ctx, func() (bool, error) { // the last look stands, however this ends
		stack, _ = pattern.Select(l.read(ctx, describeStacks, document{"StackName": nameOrID}), "Stacks.0").(document)
		status := pattern.Text(stack, "StackStatus")
		if looks++; stack == nil || l.target.Kind != target.KindAWS || !events.Settled(status) || looks == mostLooks {
			return true, nil
		}
		reply := l.read(ctx, ListEvents, document{"StackName": stack["StackId"]})
		newest := events.Of(pattern.Select(reply, "StackEvents.0"))
		return reply == nil || newest.IsOwn() && newest.Status == status, nil
	})
	return stack
}
