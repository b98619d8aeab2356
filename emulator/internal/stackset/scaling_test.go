package stackset_test

import (
	"strconv"
	"testing"

	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/directory"
	"github.com/cfn-parity/cfn-parity/emulator/internal/stackset"
)

// lifeOfSet creates, updates and deletes a set's instances, in ten regions of so many accounts.
func lifeOfSet(b *testing.B, accountCount int) {
	r, ids, name := newRig(b, directory.Config{}), accounts(accountCount), new(setName)
	defer r.accounts.Reset()
	regions := []string{
		"us-east-1", "us-east-2", "us-west-1", "us-west-2", "eu-west-1", "eu-west-2", "eu-west-3", "eu-north-1", "ap-south-1", "sa-east-1",
	}
	wide := preferences{MaxConcurrentCount: n(10), FailureToleranceCount: n(9), RegionConcurrencyType: types.RegionConcurrencyTypeParallel}
	succeed := func(op *stackset.Operation, err error) {
		if r.must(err); r.finish(op).Failed > 0 || len(op.Results) != len(ids)*len(regions) {
			b.Fatalf("it ended as %s with %s", op.Status, summary(op))
		}
	}
	r.create(failingIn(), false)
	succeed(r.add(ids, regions, wide), nil)
	succeed(start(r, (*stackset.Service).Update, cfn.UpdateStackSetInput{
		StackSetName: name, UsePreviousTemplate: new(true), OperationPreferences: &wide,
		Parameters: []types.Parameter{{ParameterKey: new("Input"), ParameterValue: new("second")}},
	}))
	succeed(start(r, (*stackset.Service).DeleteInstances,
		cfn.DeleteStackInstancesInput{StackSetName: name, Accounts: ids, Regions: regions, RetainStacks: new(false), OperationPreferences: &wide}))
}

func BenchmarkTenTimesStackInstances(b *testing.B) {
	for _, accountCount := range []int{50, 500} {
		b.Run(strconv.Itoa(10*accountCount), func(b *testing.B) {
			for b.Loop() {
				lifeOfSet(b, accountCount)
			}
		})
	}
}
