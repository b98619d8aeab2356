package exports

import (
	"time"

	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

// producing has the output Shared, which it does not export.
func producing(value string) Sections {
	return sample.Idle(Sections{"Outputs": sample.Outputs(Map{"Shared": value})})
}

func outputOf(stack any) Map { return Map{"StackName": stack, "OutputName": "Shared"} }

func with(reference Map, member string, value any) Map {
	reference[member] = value
	return reference
}

func reading(value witness.Parameter, reference any) Resources {
	return Resources{"Value": value.Holding(Fn("GetStackOutput", reference))}
}

// readerRole may describe stacks, and trusts one principal.
func readerRole(principal Map) Resource {
	return sample.Role(principal).
		Prop("Policies", []Map{{"PolicyName": "read", "PolicyDocument": Map{
			"Statement": []Map{{"Effect": "Allow", "Action": "cloudformation:DescribeStacks", "Resource": "*"}},
		}}})
}

// producerWithRole also gives the ARN of a role that can read it.
func producerWithRole(s *Run, principal Map) (producer *Stack, roleARN string) {
	producer = Create(s, Sections{
		"Resources": Resources{"Role": readerRole(principal).Prop("RoleName", s.Name("reader"))},
		"Outputs":   sample.Outputs(Map{"Shared": "first", "Role": GetAtt("Role", "Arn")}),
	}, Capabilities("CAPABILITY_NAMED_IAM"))
	s.PauseOnAWS(10 * time.Second) // a new role cannot be assumed at once
	return producer, producer.Outputs().At("Role").Required()
}

var _ = Describe("Fn::GetStackOutput that fails", Area("exports"), Label("failure"), func() {
	rollsBack := EndsIn("ROLLBACK_COMPLETE", facts.UnreadableOutputRollsBack)
	failedNaming := func(s *Run, events Events, text string) {
		s.Expect(facts.MessageNamesCause, events).To(Including(Have{"ResourceStatusReason": Any + text + Any}))
	}

	Scenario("reading an output of a missing stack rolls back", func(s *Run) {
		absent := s.Name("absent")

		reader := Create(s, reading(witness.NewParameter(s), outputOf(absent)), rollsBack)

		failedNaming(s, reader.Events(), absent)
		s.Snapshot("events", reader.Events())
	})

	Scenario("reading an output that a stack does not have rolls back", func(s *Run) {
		producer := Create(s, producing("first"))

		reader := Create(s, reading(witness.NewParameter(s), with(outputOf(producer.Name), "OutputName", "Other")), rollsBack)

		s.Expect(facts.MissingOutputWording, reader.Events()).To(Including(Have{
			"ResourceStatusReason": Any + "references output Other from stack " + producer.Name + ", but this output was not found" + Any,
		}))
		s.Snapshot("events", reader.Events())
	})

	Scenario("reading an output from the wrong region rolls back", func(s *Run) {
		producer, value := Create(s, producing("first")), witness.NewParameter(s)

		Create(s, reading(value, with(outputOf(producer.Name), "Region", sample.OtherRegion(s))), rollsBack)
		Create(s, reading(value, with(outputOf(producer.Name), "Region", Ref("AWS::Region"))))

		s.Expect(facts.StackOutputNeedsNoExport, value.Read()).To(Be("first"))
		s.Snapshot("value", value.Read())
	})

	Scenario("reading an output through a role that does not trust the account rolls back", func(s *Run) {
		producer, role := producerWithRole(s, Map{"Service": "lambda.amazonaws.com"})

		reader := Create(s, reading(witness.NewParameter(s), with(outputOf(producer.Name), "RoleArn", role)), rollsBack)

		failedNaming(s, reader.Events(), role)
		s.Snapshot("events", reader.Events())
	})

	Scenario("a stack whose output is read can be deleted, and the next update of the reader rolls back", func(s *Run) {
		producer, value := Create(s, producing("first")), witness.NewParameter(s)
		template := reading(value, outputOf(producer.Name))
		reader := Create(s, template)

		producer.Delete(EndsIn("DELETE_COMPLETE", facts.StackOutputIsWeak))
		reader.Update(Resources{"Value": template["Value"].Prop("Description", "changed")},
			EndsIn("UPDATE_ROLLBACK_COMPLETE", facts.UnreadableOutputRollsBack))

		s.Expect(facts.StackOutputIsWeak, value.Read()).To(Be("first"))
		s.Snapshot("events", reader.Events().Latest())
		reader.Delete()
	})

	for _, c := range []struct {
		where, message string
		sections       func(call Map) Sections
	}{
		{"a condition", "Cannot use Fn::GetStackOutput in Conditions", func(call Map) Sections {
			return Sections{"Conditions": Map{"On": Fn("Equals", call, "first")}, "Outputs": Map{"Result": Map{"Value": "a", "Condition": "On"}}}
		}},
		{"an import's name", "the attribute in Fn::ImportValue must not depend on any resources, imported values, or Fn::GetAZs", func(call Map) Sections {
			return Sections{"Outputs": sample.Outputs(Map{"Result": Fn("ImportValue", call)})}
		}},
		{"an export's name", "The Name field of Export must not depend on any resources, imported values, or Fn::GetAZs", func(call Map) Sections {
			return Sections{"Outputs": Map{"Result": Map{"Value": "a", "Export": Map{"Name": call}}}}
		}},
	} {
		Scenario("reading an output in "+c.where+" is refused", func(s *Run) {
			template := sample.Idle(c.sections(Fn("GetStackOutput", outputOf(s.Name("absent")))))

			s.Snapshot("refusal", Create(s, template, Refused(facts.StackOutputForbiddenPlaces, Any+c.message+Any)).Reply)
		})
	}

	Scenario("reading an output needs a map that names the stack and the output", func(s *Run) {
		producer, value := Create(s, producing("first")), witness.NewParameter(s)
		Create(s, reading(value, outputOf(producer.Name)))

		for _, malformed := range []any{producer.Name, Map{"StackName": producer.Name}, Map{"OutputName": "Shared"}} {
			refused := Create(s, reading(value, malformed), Refused(facts.MalformedStackOutputIsRefused, Any))
			sample.ExpectMention(s, refused.Reply, "GetStackOutput")
		}
		s.Snapshot("value", value.Read())
	})
})

var _ = Describe("Fn::GetStackOutput", Area("exports"), func() {
	Scenario("an output can be read without an export, and inside other functions", Label("cdk"), func(s *Run) {
		call := Fn("GetStackOutput", outputOf(Create(s, producing("first")).Name))

		reader := Create(s, sample.Idle(Sections{
			"Conditions": Map{"On": Fn("Equals", "a", "a")},
			"Outputs": sample.Outputs(Map{
				"Plain": call, "Joined": Fn("Join", "-", []any{"a", call}), "Chosen": Fn("If", "On", call, "no"),
				"Selected": Fn("Select", 1, []any{"no", call}), "Encoded": Fn("Base64", call), "Filled": Fn("Sub", "a-${Read}", Map{"Read": call}),
			}),
		}))

		s.Expect(facts.StackOutputPlaces, reader.Outputs()).To(Be(Map{
			"Plain": "first", "Joined": "a-first", "Chosen": "first", "Selected": "first", "Encoded": "Zmlyc3Q=", "Filled": "a-first",
		}))
		s.Snapshot("outputs", reader.Outputs())
	})

	Scenario("the short form reads an output, and a branch that is not taken reads none", func(s *Run) {
		producer := Create(s, producing("first"))

		reader := Create(s, YAML(`
			Conditions:
			  Never: !Equals [a, b]
			Resources:
			  Idle: {Type: "AWS::CloudFormation::WaitConditionHandle"}
			Outputs:
			  Result:
			    Value:
			      Fn::If:
			        - Never
			        - !GetStackOutput {StackName: `+s.Name("absent")+`, OutputName: Shared}
			        - !GetStackOutput {StackName: `+producer.Name+`, OutputName: Shared}
		`))

		s.Expect(facts.StackOutputPlaces, reader.Outputs()).To(Have{"Result": "first"})
		s.Snapshot("outputs", reader.Outputs())
	})

	Scenario("the stack to read can be named by a resource, which is then created first", func(s *Run) {
		producer, value := Create(s, producing("first")), witness.NewParameter(s)
		template := reading(value, outputOf(GetAtt("Pointer", "Value")))
		template["Pointer"] = SSMParameter(producer.Name)

		reader := Create(s, template)

		s.Expect(facts.StackOutputTakesFunctions, value.Read()).To(Be("first"))
		s.Expect(facts.StackOutputTakesFunctions, reader.Events()).To(InOrder(Event("Pointer", "CREATE_COMPLETE"), Event("Value", "CREATE_IN_PROGRESS")))
		s.Snapshot("events", reader.Events())
	})

	Scenario("an output can be read through a role that trusts the account", func(s *Run) {
		producer, role := producerWithRole(s, Map{"AWS": Ref("AWS::AccountId")})
		value := witness.NewParameter(s)

		reader := Create(s, reading(value, with(outputOf(producer.Name), "RoleArn", role)))

		s.Expect(facts.StackOutputNeedsNoExport, value.Read()).To(Be("first"))
		s.Snapshot("events", reader.Events())
	})

	Scenario("an output that is read can change, and reaches the reader at its next update", Label("cdk"), func(s *Run) {
		producer, value := Create(s, producing("first")), witness.NewParameter(s)
		template := reading(value, outputOf(producer.Name))
		reader := Create(s, template)

		producer.Update(producing("second"), EndsIn("UPDATE_COMPLETE", facts.StackOutputIsWeak))
		s.Expect(facts.StackOutputIsWeak, value.Read()).To(Be("first"))
		reader.Update(Resources{"Value": template["Value"].Prop("Description", "changed")})

		s.Expect(facts.StackOutputIsWeak, value.Read()).To(Be("second"))
		s.Snapshot("events", reader.Events().Latest())
	})

	Scenario("an unchanged reader has an update to perform only once the output has changed", func(s *Run) {
		producer, value := Create(s, producing("first")), witness.NewParameter(s)
		reader := Create(s, reading(value, outputOf(producer.Name)))

		reader.Update(SameTemplate, Refused(facts.ChangedOutputIsAnUpdate, "No updates are to be performed."))
		producer.Update(producing("second"))
		reader.Update(SameTemplate, EndsIn("UPDATE_COMPLETE", facts.ChangedOutputIsAnUpdate))

		s.Expect(facts.ChangedOutputIsAnUpdate, value.Read()).To(Be("second"))
		s.Snapshot("events", reader.Events().Latest())
	})

	Scenario("a change set can be made before the stack that it reads exists", func(s *Run) {
		name, value := s.Name("later"), witness.NewParameter(s)
		change := Plan(s, reading(value, outputOf(name)), EndsIn("CREATE_COMPLETE", facts.UnreadableOutputRollsBack))
		s.Snapshot("changes", change.Changes())

		Create(s, producing("first"), Named(name))
		change.Execute()

		s.Expect(facts.StackOutputIsWeak, value.Read()).To(Be("first"))
	})
})
