package cloudcontrol

import (
	control "github.com/aws/aws-sdk-go-v2/service/cloudcontrol"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

var _ = Describe("reading and listing resources", Area("cloudcontrol"), func() {
	Scenario("a resource that does not exist cannot be read", func(s *Run) {
		s.Snapshot("refusal", s.Refused(facts.ControlResourceMissing, parameter(witness.NewParameter(s)).getting(), "ResourceNotFoundException", Any))
	})

	Scenario("a page of more than a hundred is refused", func(s *Run) {
		input := &control.ListResourcesInput{TypeName: new(parameterType), MaxResults: new(int32(101))}

		s.Snapshot("refusal", s.Refused(facts.ControlConstraints, input, invalid, Any+"maxResults"+Any))
	})

	Scenario("a resource is read with its schema's types and its read-only properties", func(s *Run) {
		group := newLogGroup(s)

		reply := s.Call(group.getting())

		s.Expect(facts.ControlModel, reply).To(Have{"TypeName": logGroupType, "ResourceDescription.Identifier": group.id})
		s.Expect(facts.ControlModel, group.properties(s)).To(Have{"LogGroupName": group.id, "RetentionInDays": 1, "Arn": "arn:" + Any + group.id + Any})
		s.Snapshot("resource", reply)
	})

	Scenario("a write-only property is not read back", func(s *Run) {
		value := witness.NewParameter(s)
		finish(s, creating(parameterType, Map{"Name": value.Name, "Type": "String", "Value": "v", "AllowedPattern": "[a-z]+"}))

		properties := parameter(value).properties(s)

		s.Expect(facts.ControlModel, properties).To(Have{"Value": "v", "AllowedPattern": Absent})
		s.Snapshot("properties", properties)
	})

	Scenario("a resource that its own service made is read as it now is", func(s *Run) {
		value := witness.NewParameter(s)
		value.Write("first")
		value.Write("second")

		properties := parameter(value).properties(s)

		s.Expect(facts.ControlReadsAnything, properties).To(Have{"Name": value.Name, "Type": "String", "Value": "second"})
		s.Snapshot("properties", properties)
	})

	Scenario("a stack's resource is read with the stack's tags", func(s *Run) {
		name := s.Name("logs")
		Create(s, Resources{"Logs": Type(logGroupType).Prop("LogGroupName", name)}, Tag("team", "blue"))

		properties := resource{logGroupType, name}.properties(s)

		s.Expect(facts.ControlReadsAnything, properties.At("Tags")).To(Including(Map{"Key": "team", "Value": "blue"}))
		s.Snapshot("properties", properties)
	})

	Scenario("an identifier can be given as JSON", func(s *Run) {
		value := newParameter(s)

		reply := s.Call(resource{parameterType, JSON(Map{"Name": value.Name})}.getting(), facts.ControlIdentifiers)

		s.Expect(facts.ControlIdentifiers, reply).To(Have{"ResourceDescription.Properties.@fromstr.Value": "first"})
		s.Snapshot("resource", reply)
	})

	Scenario("an identifier of two parts is joined by a bar", func(s *Run) {
		role := newRole(s)
		s.Call(&iam.PutRolePolicyInput{RoleName: &role.id, PolicyName: new("own"), PolicyDocument: new(JSON(sample.Denial("sns:Publish")))})

		properties := resource{"AWS::IAM::RolePolicy", "own|" + role.id}.properties(s)

		s.Expect(facts.ControlIdentifiers, properties).To(Have{"PolicyName": "own", "RoleName": role.id, "PolicyDocument.Statement.0.Effect": "Deny"})
		s.Snapshot("properties", properties)
	})

	Scenario("resources are listed whatever made them, until they are deleted", func(s *Run) {
		made, written, deleted := newParameter(s), witness.NewParameter(s), newParameter(s)
		written.Write("first")
		finish(s, parameter(deleted).deleting())

		listed := s.Pages(&control.ListResourcesInput{TypeName: new(parameterType)}).At("ResourceDescriptions")

		s.Expect(facts.ControlReadsAnything, listed.At("#.Identifier")).To(Including(made.Name, written.Name), Excluding(deleted.Name))
		s.Snapshot("listed", listed.At(`#(Identifier=="`+made.Name+`")`))
	})
})
