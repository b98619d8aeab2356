package refusals

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
)

var _ = Describe("an update that breaks a rule of a service", Area("refusals"), Label("failure"), func() {
	Scenario("a function gets a new version only after it has changed", func(s *Run) {
		version := Type("AWS::Lambda::Version").Prop("FunctionName", Ref("Function"))
		template := Resources{"Role": role("lambda"), "Function": function(), "First": version}
		stack := Create(s, template, withIAM)
		template["Second"] = version

		stack.Update(template, withIAM, EndsIn("UPDATE_ROLLBACK_COMPLETE", facts.VersionNeedsChange))

		s.Expect(facts.VersionNeedsChange, stack.Events().Latest()).To(Including(failure("Second", "CREATE_FAILED", "A version for this Lambda function exists ( 1 ).")))
		s.Snapshot("events", stack.Events().Latest().OfStack())
		template["Function"] = function().Prop("Timeout", 9)
		stack.Update(template, withIAM, EndsIn("UPDATE_COMPLETE", facts.VersionNeedsChange))
	})

	Scenario("a table cannot gain two indexes at once", func(s *Run) {
		stack := Create(s, Resources{"Table": table(false)})

		stack.Update(Resources{"Table": table(true, "colour", "size")}, EndsIn("UPDATE_ROLLBACK_COMPLETE", facts.OneIndexChangeAtATime))

		s.Expect(facts.OneIndexChangeAtATime, stack.Events().Latest()).To(
			Including(failure("Table", "UPDATE_FAILED", "Cannot perform more than one GSI creation or deletion in a single update")))
		s.Snapshot("events", stack.Events().Latest().OfStack())
	})

	Scenario("a role's inline policies share one quota", func(s *Run) {
		inline := func(name string) Resource {
			return Type("AWS::IAM::Policy").Prop("PolicyName", name).Prop("Roles", []Map{Ref("Role")}).Prop("PolicyDocument",
				sample.Policy(Map{"Effect": "Deny", "Action": "s3:GetObject", "Resource": Fn("Sub", "arn:${AWS::Partition}:s3:::none/"+strings.Repeat("k", 6000))}))
		}
		template := Resources{"Role": role("lambda"), "First": inline("first")}
		stack := Create(s, template, withIAM)
		template["Second"] = inline("second")

		stack.Update(template, withIAM, EndsIn("UPDATE_ROLLBACK_COMPLETE", facts.InlinePoliciesHaveAQuota))

		s.Expect(facts.InlinePoliciesHaveAQuota, stack.Events().Latest()).To(Including(failure("Second", "CREATE_FAILED", "Maximum policy size of 10240 bytes exceeded for role")))
		s.Snapshot("events", stack.Events().Latest().OfStack())
	})
})
