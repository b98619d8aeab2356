package create

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

var _ = Describe("a create that something outside its template stops", Area("create"), Label("failure"), func() {
	Scenario("a custom resource that nobody answers times out", func(s *Run) {
		// It is retained, since nobody would answer its delete either.
		unanswered := Type("Custom::Unanswered").Prop("ServiceToken", Ref("Topic")).Prop("ServiceTimeout", 1).Attr("DeletionPolicy", "Retain")

		stack := Create(s, Resources{"Topic": Topic(), "Custom": unanswered}, EndsIn("ROLLBACK_COMPLETE", facts.CustomResourceNeedsAnswer))

		s.Expect(facts.CustomResourceNeedsAnswer, stack.Events()).To(Including(Event("Topic", "CREATE_COMPLETE"), Event("Custom", "CREATE_FAILED")))
	})

	Scenario("a stack can create only what its service role may",
		NeedsFixing("embedded", "no IAM policy is enforced"), func(s *Run) {
			allowed, denied := witness.NewTopic(s), witness.NewTopic(s)
			role := sample.Role(sample.Principal("cloudformation")).
				Prop("Policies", []Map{{"PolicyName": "topics", "PolicyDocument": Map{"Statement": []Map{
					{"Effect": "Allow", "Action": "sns:*", "Resource": []string{allowed.ARN, denied.ARN}},
					{"Effect": "Deny", "Action": "sns:CreateTopic", "Resource": denied.ARN},
				}}}})

			stack := Create(s, Resources{"Allowed": allowed.Holding("a"), "Denied": denied.Holding("b").After("Allowed")},
				With("RoleARN", deployedARN(s, role)), EndsIn("ROLLBACK_COMPLETE", facts.ServiceRoleLimitsStack))

			s.Expect(facts.ServiceRoleLimitsStack, stack.Events()).To(Including(Event("Allowed", "CREATE_COMPLETE"), Event("Denied", "CREATE_FAILED")))
			stack.Delete() // while its role exists
		})

	// An account's first ten alarms are free.
	Scenario("a rollback trigger whose alarm goes off rolls the create back",
		NeedsFixing("embedded", "rollback triggers never fire"), func(s *Run) {
			alarm := Type("AWS::CloudWatch::Alarm").Prop("Namespace", "Parity").Prop("MetricName", s.Name("silent")).
				Prop("Statistic", "Sum").Prop("Period", 60).Prop("EvaluationPeriods", 1).
				Prop("ComparisonOperator", "GreaterThanThreshold").Prop("Threshold", 0).Prop("TreatMissingData", "breaching")
			triggers := []Map{{"Arn": deployedARN(s, alarm), "Type": "AWS::CloudWatch::Alarm"}}

			Create(s, Resources{"Idle": Handle()}, With("RollbackConfiguration", Map{"MonitoringTimeInMinutes": 10, "RollbackTriggers": triggers}),
				EndsIn("ROLLBACK_COMPLETE", facts.AlarmRollsBack))
		})
})

// deployedARN creates a resource in a stack of its own, and gives its ARN.
func deployedARN(s *Run, resource Resource) string {
	template := Sections{"Resources": Resources{"Only": resource}, "Outputs": sample.Outputs(Map{"Arn": GetAtt("Only", "Arn")})}
	return Create(s, template, Capabilities("CAPABILITY_IAM")).Outputs().At("Arn").Required()
}
