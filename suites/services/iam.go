package services

import (
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
)

// lambdaRole creates a role that only Lambda may assume, and gives its name.
func lambdaRole(s *Run) string {
	return Create(s, Resources{"Role": sample.Role(sample.Principal("lambda"))}, Capabilities("CAPABILITY_IAM")).PhysicalID("Role")
}

var _ = Describe("roles and policies", Area("services"), func() {
	Scenario("a policy that AWS does not have cannot be attached", NeedsFixing("embedded", "the API attaches any name as one of AWS's policies"), func(s *Run) {
		attach := &iam.AttachRolePolicyInput{RoleName: new(lambdaRole(s)), PolicyArn: new("arn:" + s.Partition() + ":iam::aws:policy/NoSuchPolicy")}

		s.Refused(facts.AttachedPolicyMustExist, attach, "NoSuchEntity", "Policy <any> does not exist or is not attachable.")
	})

	// It has no twin that succeeds, whose credentials would go into the results.
	Scenario("a role cannot be assumed by a caller that it does not trust", NeedsFixing("embedded", "a role's trust policy is not enforced"), func(s *Run) {
		arn := sample.RoleARN(s, lambdaRole(s))

		s.Refused(facts.RoleMustTrustCaller, &sts.AssumeRoleInput{RoleArn: &arn, RoleSessionName: new("parity")}, "AccessDenied", Any)
	})
})
