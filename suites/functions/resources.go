package functions

import (
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

var _ = Describe("functions of resources", Area("functions"), func() {
	Scenario("Ref gives a topic's ARN and Fn::GetAtt its name", func(s *Run) {
		name := s.Name("topic")

		stack := Create(s, Sections{
			"Resources": Resources{"Topic": Topic().Prop("TopicName", name)},
			"Outputs":   sample.Outputs(Map{"Ref": Ref("Topic"), "Name": GetAtt("Topic", "TopicName")}),
		})

		arn := sample.ARN(s, "sns", name)
		s.Expect(facts.RefAndGetAtt, stack.Outputs()).To(Be(Map{"Ref": arn, "Name": name}))
		s.Snapshot("outputs", stack.Outputs())
	})

	Scenario("Ref gives a queue's URL and the dotted form of GetAtt its ARN", func(s *Run) {
		stack := Create(s, YAML(`
			Resources:
			  Queue: {Type: 'AWS::SQS::Queue'}
			Outputs:
			  Url: {Value: !Ref Queue}
			  Arn: {Value: !GetAtt Queue.Arn}`))

		outputs := stack.Outputs()
		queue := s.Call(&sqs.GetQueueAttributesInput{QueueUrl: new(outputs.At("Url").Required()), AttributeNames: []sqstypes.QueueAttributeName{"QueueArn"}})

		s.Expect(facts.RefAndGetAtt, outputs).To(Have{"Arn": queue.At("Attributes.QueueArn").Required()})
		s.Snapshot("arn", outputs.At("Arn"))
	})

	Scenario("Fn::Sub fills in a resource's id and its attribute", func(s *Run) {
		source, reader := witness.NewParameter(s), witness.NewParameter(s)

		stack := Create(s, Resources{"Reader": reader.Holding(Fn("Sub", "${Source}=${Source.Value}")), "Source": source.Holding("v")})

		s.Expect(facts.SubSubstitutes, reader.Read()).To(Be(source.Name + "=v"))
		s.Snapshot("events", stack.Events())
	})

	Scenario("a Ref deep inside other functions still waits for its resource", func(s *Run) {
		topic, reader := s.Name("topic"), witness.NewParameter(s)

		stack := Create(s, Resources{
			"Reader": reader.Holding(Fn("Join", "/", []any{"topic", Fn("Select", 5, Fn("Split", ":", Ref("Topic")))})),
			"Topic":  Topic().Prop("TopicName", topic),
		})

		s.Expect(facts.RefAndGetAtt, reader.Read()).To(Be("topic/" + topic))
		s.Expect(facts.DependenciesSetOrder, stack.Events()).To(InOrder(Event("Topic", "CREATE_COMPLETE"), Event("Reader", "CREATE_IN_PROGRESS")))
		s.Snapshot("events", stack.Events().Of("Reader"))
	})

	Scenario("an attribute that changes in place flows down a chain to the outputs", func(s *Run) {
		first, second := witness.NewParameter(s), witness.NewParameter(s)
		chain := func(value string) Sections {
			return Sections{
				"Resources": Resources{"First": first.Holding(value), "Second": second.Holding(GetAtt("First", "Value"))},
				"Outputs":   sample.Outputs(Map{"End": GetAtt("Second", "Value")}),
			}
		}
		stack := Create(s, chain("old"))

		stack.Update(chain("new"))

		s.Expect(facts.RefAndGetAtt, second.Read()).To(Be("new"))
		s.Expect(facts.RefAndGetAtt, stack.Outputs()).To(Be(Map{"End": "new"}))
		s.Snapshot("events", stack.Events().Latest())
	})
})
