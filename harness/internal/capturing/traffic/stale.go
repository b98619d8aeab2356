package traffic

import (
	"context"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/lag"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

const describeStacks = "cloudformation.DescribeStacks"

// dropStale leaves out each call whose reply is older than what the command had already done or seen.
// A read that is made with the context that it gives is repeated until it is as new as the other replies.
func (c *Capture) dropStale(ctx context.Context) context.Context {
	ctx = lag.Remember(ctx)
	for _, earlier := range c.Earlier {
		lag.Accept(ctx, describeStacks, document{"StackName": earlier.Stack["StackId"]}, document{"Stacks": []any{earlier.Stack}})
	}
	c.Calls = slices.DeleteFunc(slices.Clone(c.Calls), func(call transcript.Call) bool {
		stale := strings.HasPrefix(call.Operation, "cloudformation.") && !lag.Accept(ctx, call.Operation, call.Input, call.Reply)
		if stale {
			c.Omitted[Omission{call.Operation, "AWS's reply lagged behind what the command had done or seen"}]++
		}
		return stale
	})
	return ctx
}
