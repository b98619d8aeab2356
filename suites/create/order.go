package create

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
)

var _ = Describe("a missing DependsOn", Area("create"), Label("failure"), func() {
	Scenario("a resource that only spells out a sibling's name does not wait for it", func(s *Run) {
		name := s.Name("topic")
		arn := sample.ARN(s, "sns", name)
		topic := Topic().Prop("TopicName", name)
		policy := Type("AWS::SNS::TopicPolicy").Prop("Topics", []string{arn}).Prop("PolicyDocument", Map{
			"Statement": []Map{{"Effect": "Allow", "Principal": Map{"AWS": s.Account()}, "Action": "sns:Publish", "Resource": arn}},
		})

		// The gate keeps the topic from winning the race.
		early := Create(s, Resources{"Gate": Gate(), "Topic": topic.After("Gate"), "Policy": policy},
			NoRollback(), NoWait())

		early.AwaitResource("Policy", "CREATE_FAILED", facts.NamingIsNotDepending)
		s.Expect(facts.NamingIsNotDepending, early.Resource("Policy")).To(Have{"ResourceStatusReason": "<any>HandlerErrorCode: NotFound<any>"})
		early.Signal("Gate", "FAILURE")
		early.Await("CREATE_FAILED")

		Create(s, Resources{"Topic": topic, "Policy": policy.After("Topic")}, EndsIn("CREATE_COMPLETE", facts.NamingIsNotDepending))
	})
})
