package stackset

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/policy"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

const accountGate = "AWSCloudFormationStackSetAccountGate"

// workIn does work in a result's place, if the operation's two roles lead there. See Config.Reach
// for what work may touch.
func (s *Service) workIn(op *Operation, result *Result, work func(there *Service) error) error {
	place, settings := result.Place, op.settings
	var refusal, err error
	if refusal = s.checkAdministrationRole(settings.AdministrationRole); refusal == nil {
		unreachable := s.Reach(place.Account, place.Region, func(there *Service) {
			if refusal = there.checkExecutionRole(s.env.Account, settings); refusal == nil {
				err = work(there)
			}
		})
		refusal = cmp.Or(unreachable, refusal)
	}
	if refusal != nil {
		result.Gate = &types.AccountGateResult{Status: types.AccountGateStatusFailed, StatusReason: new(refusal.Error())}
		return refusal
	}
	function := fmt.Sprintf("arn:%s:lambda:%s:%s:function:%s", s.env.Partition(), place.Region, place.Account, accountGate)
	result.Gate = &types.AccountGateResult{Status: types.AccountGateStatusSkipped, StatusReason: new("Function not found: " + function)}
	return err
}

func (s *Service) checkAdministrationRole(role string) error {
	own := strings.HasPrefix(role, "arn:"+s.env.Partition()+":iam::"+s.env.Account+":role/")
	if own && s.mayAssume(role, role != s.defaultAdministrationRole(), func(trust *policy.Document) bool { return trust.Trusts("cloudformation.amazonaws.com") }) {
		return nil
	}
	return fmt.Errorf("Account %s should have '%s' role with trust relationship to CloudFormation service.", s.env.Account, pathAndName(role))
}

// checkExecutionRole says why a set may not work in this account and region. An account gate gets a 501.
func (s *Service) checkExecutionRole(setAccount string, settings *Settings) error {
	named := settings.ExecutionRole != defaultExecutionRole && setAccount == s.env.Account
	if !s.mayAssume(settings.ExecutionRole, named, func(trust *policy.Document) bool { return trust.TrustsRole(settings.AdministrationRole) }) {
		return fmt.Errorf("Account %s should have '%s' role with trust relationship to Role '%s'.",
			s.env.Account, settings.ExecutionRole, pathAndName(settings.AdministrationRole))
	}
	if _, gated := s.Resources.Find("AWS::Lambda::Function", accountGate); gated {
		return apierr.NotImplemented("Calling the function " + accountGate)
	}
	return nil
}

// mayAssume needs a role to exist if the set names it in its own account, as a stack's RoleARN must.
// The default roles, and those of other accounts, may be taken to exist like any other reference.
func (s *Service) mayAssume(role string, named bool, trusts func(*policy.Document) bool) bool {
	if named && s.Resources.Services.IAM.TrustOf(role) == nil {
		return false
	}
	return s.Resources.MayAssume(role, trusts)
}

func pathAndName(roleARN string) string {
	if _, after, isRole := strings.Cut(roleARN, ":role/"); isRole {
		return after
	}
	return roleARN
}
