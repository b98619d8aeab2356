package stackoutput

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/eval"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/policy"
)

// Reader reads outputs for the stacks of one region of one account.
type Reader struct {
	Env *cloud.Env
	// Reach works on a region. For another account it calls out, so work must touch nothing of this one.
	Reach func(account, region string, work func(*provider.Region, *engine.Engine)) error
}

// Read returns an output's present value. Its error is the status reason of whatever asked for it.
func (r Reader) Read(reference eval.OutputReference) (value string, err error) {
	own, region := r.Env.Account, cmp.Or(reference.Region, r.Env.Region)
	if !r.Env.Reaches(region) {
		return "", fmt.Errorf("Fn::GetStackOutput cannot read from %s, which is not a region of the partition %s", region, r.Env.Partition())
	}
	account, err := r.accountOf(reference.RoleARN)
	if err != nil {
		return "", err
	}
	unreachable := r.Reach(account, region, func(resources *provider.Region, stacks *engine.Engine) {
		// The emulator does not know which principal deploys a stack, so any of its account will do.
		trusted := func(trust *policy.Document) bool { return trust.TrustsAccount(own) }
		if reference.RoleARN != "" && !resources.MayAssume(reference.RoleARN, trusted) {
			err = fmt.Errorf("Fn::GetStackOutput is not authorized to perform: sts:AssumeRole on resource: %s", reference.RoleARN)
			return
		}
		value, err = outputOf(stacks.Stack(reference.StackName), reference)
	})
	return value, cmp.Or(unreachable, err)
}

func (r Reader) accountOf(roleARN string) (string, error) {
	if roleARN == "" {
		return r.Env.Account, nil
	}
	role, err := arn.Parse(roleARN)
	if err != nil || role.Partition != r.Env.Partition() || role.Service != "iam" ||
		!strings.HasPrefix(role.Resource, "role/") || !policy.IsAccountID(role.AccountID) {
		return "", fmt.Errorf("Fn::GetStackOutput cannot assume %s, which is not the ARN of a role in the partition %s", roleARN, r.Env.Partition())
	}
	return role.AccountID, nil
}

func outputOf(s *engine.Stack, reference eval.OutputReference) (string, error) {
	if s == nil || s.Status() == "DELETE_COMPLETE" {
		return "", fmt.Errorf("Stack with id %s does not exist", reference.StackName)
	}
	for _, output := range s.Outputs {
		if output.Key == reference.OutputName {
			return output.Value, nil
		}
	}
	return "", fmt.Errorf("TemplateError: Fn::GetStackOutput references output %s from stack %s, but this output was not found. "+
		"The output may have been deleted.", reference.OutputName, reference.StackName)
}
