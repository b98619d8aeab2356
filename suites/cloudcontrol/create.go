package cloudcontrol

import (
	"maps"

	control "github.com/aws/aws-sdk-go-v2/service/cloudcontrol"
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

var _ = Describe("creating a resource", Area("cloudcontrol"), func() {
	Scenario("a type that does not exist is refused", func(s *Run) {
		s.Snapshot("refusal", s.Refused(facts.ControlTypeMissing, creating("AWS::Nothing::Here", Map{}),
			"TypeNotFoundException", "The type 'AWS::Nothing::Here' cannot be found."))
	})

	Scenario("a type without handlers is refused", func(s *Run) {
		s.Snapshot("refusal", s.Refused(facts.ControlUnsupported, creating("AWS::CloudFormation::WaitConditionHandle", Map{}), "UnsupportedActionException", Any))
	})

	Scenario("a type's name of the wrong form is refused", func(s *Run) {
		s.Snapshot("refusal", s.Refused(facts.ControlConstraints, creating("AWS::SSM::Parameter::Value", Map{}), invalid, Any+"typeName"+Any))
	})

	Scenario("a desired state that is not JSON is refused", func(s *Run) {
		input := &control.CreateResourceInput{TypeName: new(parameterType), DesiredState: new("Type: String")}

		s.Snapshot("refusal", s.Refused(facts.ControlValidatesCreate, input, invalid, Any))
	})

	for _, c := range []struct {
		what    string
		state   Map
		message string
	}{
		{"lacks a required property", Map{"Type": "String"}, "required key [Value] not found"},
		{"has a property that the type does not", Map{"Type": "String", "Value": "v", "Colour": "red"}, "extraneous key [Colour] is not permitted"},
		{"has a value that the schema does not list", Map{"Type": "Number", "Value": "1"}, "#/Type"},
	} {
		Scenario("a desired state that "+c.what+" is refused", func(s *Run) {
			state := Map{"Name": s.Name("value")}
			maps.Copy(state, c.state)

			s.Snapshot("refusal", s.Refused(facts.ControlValidatesCreate, creating(parameterType, state), invalid, "Model validation failed ("+Any+c.message+Any))
		})
	}

	Scenario("a name that is taken fails the request, and its holder is left alone", func(s *Run) {
		value := witness.NewParameter(s)
		value.Write("theirs")

		event := await(s, start(s, holding(value, "ours")), "FAILED", facts.ControlNameIsTaken)

		s.Expect(facts.ControlNameIsTaken, event).To(Have{"ErrorCode": "AlreadyExists"})
		s.Expect(facts.ControlNameIsTaken, value.Read()).To(Be("theirs"))
		s.Snapshot("event", event)
	})

	Scenario("a state that the service refuses fails the request", func(s *Run) {
		value := witness.NewParameter(s)
		input := creating(parameterType, Map{"Name": value.Name, "Type": "String", "Value": "letters", "AllowedPattern": "[0-9]+"})

		event := await(s, start(s, input), "FAILED", facts.ControlHandlerFails)

		s.Expect(facts.ControlHandlerFails, event).To(Have{"ErrorCode": Any, "StatusMessage": Any})
		s.Expect(facts.ControlHandlerFails, value.Read()).To(Be(Absent))
		s.Snapshot("event", event)
	})

	Scenario("a create is in progress when it is answered, and its service then has the resource", func(s *Run) {
		value := witness.NewParameter(s)

		first := start(s, holding(value, "first"))
		last := await(s, first, "SUCCESS", facts.ControlIsAsynchronous)

		s.Expect(facts.ControlIsAsynchronous, first).To(Have{"Operation": "CREATE", "OperationStatus": "IN_PROGRESS", "TypeName": parameterType})
		s.Expect(facts.ControlIsAsynchronous, last).To(Have{"Identifier": value.Name, "RequestToken": first.At("RequestToken")})
		s.Expect(facts.ControlIsAsynchronous, value.Read()).To(Be("first"))
		s.Snapshot("first", first)
		s.Snapshot("last", last)
	})

	Scenario("a resource with no name is given one", Needs(Faults, "the policy for recording allows only names of the scenario's own"), func(s *Run) {
		event := finish(s, creating(logGroupType, Map{"RetentionInDays": 1}))

		group := resource{logGroupType, event.At("Identifier").Required()}
		s.Expect(facts.ControlGeneratesNames, group.properties(s)).To(Have{"LogGroupName": group.id})
		s.Snapshot("event", event)
	})

	Scenario("a resource that no stack made has only the tags that it was given", func(s *Run) {
		value := witness.NewParameter(s)

		finish(s, creating(parameterType, Map{"Name": value.Name, "Type": "String", "Value": "v", "Tags": Map{"own": "1"}}))

		tags := value.Tags()
		s.Expect(facts.ControlMarksNothing, tags).To(InAnyOrder(Map{"Key": "own", "Value": "1"}))
		s.Snapshot("tags", tags)
	})
})
