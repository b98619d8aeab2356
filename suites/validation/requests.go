package validation

import (
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
)

var _ = Describe("a bad request", Area("validation"), Label("failure"), func() {
	idle := Resources{"Idle": Handle()}

	refuses([]badTemplate{
		{"a create with no template", facts.BadTemplateSource, nil, "Either Template URL or Template Body must be specified."},
		{"a TemplateURL that is a file name", facts.BadTemplateSource, URL("templates/app.yaml"), "TemplateURL must be a supported URL."},
	}...)

	Scenario("a TemplateURL that is an S3 URI is refused", func(s *Run) {
		bucket := NewBucket(s)
		PutObject(s, bucket, "app.json", Text(idle))

		stack := Create(s, URL("s3://"+bucket+"/app.json"),
			Refused(facts.BadTemplateSource, "S3 error: Domain name specified in "+bucket+" is not a valid S3 domain"))

		s.Snapshot("refusal", stack.Reply)
	})

	Scenario("a TemplateURL whose object is missing is refused", func(s *Run) {
		bucket := NewBucket(s)
		address := sample.PathStyleURL(s, bucket, "late.json")

		stack := Create(s, address, Refused(facts.OneTemplateSource, Any))

		sample.ExpectMention(s, stack.Reply, "S3 error: ")
		sample.ExpectNoStack(s, facts.OneTemplateSource, stack.Name)
		s.Snapshot("refusal", stack.Reply)

		PutObject(s, bucket, "late.json", Text(idle))
		Create(s, address, EndsIn("CREATE_COMPLETE", facts.OneTemplateSource))
	})

	Scenario("an update with both a template and UsePreviousTemplate is refused", func(s *Run) {
		stack := Create(s, idle)

		s.Snapshot("refusal", stack.Update(Resources{"Topic": Topic()}, With("UsePreviousTemplate", true),
			Refused(facts.PreviousTemplateExcludesTemplate, "You cannot specify both usePreviousTemplate and Template Body/Template URL<any>")))

		s.Expect(facts.OneTemplateSource, stack.Resources()).To(Be(Map{"Idle": Status("CREATE_COMPLETE")}))
	})

	Scenario("a stack name with an underscore is refused", func(s *Run) {
		name := s.Name("under_score")

		stack := Create(s, idle, Named(name), Refused(facts.BadStackName, "1 validation error detected: Value '"+name+
			"' at 'stackName' failed to satisfy constraint: Member must satisfy regular expression pattern: [a-zA-Z][-a-zA-Z0-9]*<any>"))

		s.Snapshot("refusal", stack.Reply)
	})

	Scenario("ResourceTypes admits the types that it lists and no other", func(s *Run) {
		builtInOnly, grown := []string{"AWS::CloudFormation::*"}, Resources{"Idle": Handle(), "Value": SSMParameter("v")}
		stack := Create(s, idle, With("ResourceTypes", builtInOnly))

		reply := s.Try(&cloudformation.UpdateStackInput{StackName: &stack.ID, TemplateBody: new(Text(grown)), ResourceTypes: builtInOnly})
		stack.Await("")

		s.Expect(facts.ResourceTypesLimitUpdate, stack.Events()).To(Excluding(Event("Value", "CREATE_COMPLETE")))
		s.Expect(facts.ResourceTypesWording, reply).To(Have{
			"Error.Code":    "ValidationError",
			"Error.Message": "Resource type AWS::SSM::Parameter is not allowed by parameter ResourceTypes [AWS::CloudFormation::*]",
		})
		s.Snapshot("refusal", reply)

		stack.Update(grown, With("ResourceTypes", []string{"AWS::CloudFormation::*", "AWS::SSM::*"}), EndsIn("UPDATE_COMPLETE", facts.ResourceTypesLimitUpdate))
	})

	Scenario("a role that does not exist cannot be assumed", func(s *Run) {
		stack := Create(s, Resources{"Value": SSMParameter("old")})
		role := sample.RoleARN(s, s.Name("absent"))

		s.Snapshot("refusal", stack.Update(Resources{"Value": SSMParameter("new")}, With("RoleARN", role),
			Refused(facts.BadOptions, "Role "+role+" is invalid or cannot be assumed")))

		s.Expect(facts.BadOptions, stack.Describe()).To(Have{"StackStatus": "CREATE_COMPLETE", "RoleARN": Absent})
	})

	Scenario("a rollback trigger that is not an alarm is refused", func(s *Run) {
		stack := Create(s, Resources{"Value": SSMParameter("old")})
		alarm := sample.ARN(s, "cloudwatch", "alarm:"+s.Name("alarm"))

		s.Snapshot("refusal", stack.Update(Resources{"Value": SSMParameter("new")},
			With("RollbackConfiguration", Map{"RollbackTriggers": []Map{{"Arn": alarm, "Type": "AWS::SNS::Topic"}}}),
			Refused(facts.BadOptions, "Rollback Trigger Type not supported")))
	})
})

var _ = Describe("capabilities", Area("validation"), Label("failure"), func() {
	const insufficient = "InsufficientCapabilitiesException"
	group := Type("AWS::IAM::Group")

	Scenario("an IAM resource needs CAPABILITY_IAM", func(s *Run) {
		refused := Create(s, Resources{"Group": group}, RefusedAs(facts.IAMNeedsCapability, insufficient, Any))
		sample.ExpectMention(s, refused.Reply, "CAPABILITY_IAM")
		sample.ExpectNoStack(s, facts.IAMNeedsCapability, refused.Name)

		Create(s, Resources{"Group": group}, Capabilities("CAPABILITY_IAM"), EndsIn("CREATE_COMPLETE", facts.IAMNeedsCapability))
		s.Snapshot("refusal", refused.Reply)
	})

	Scenario("a named IAM resource needs more than CAPABILITY_IAM", func(s *Run) {
		template := Resources{"Group": group.Prop("GroupName", s.Name("group"))}

		refused := Create(s, template, Capabilities("CAPABILITY_IAM"), RefusedAs(facts.IAMNeedsCapability, insufficient, Any))

		s.Expect(facts.NamedIAMNeedsCapability, refused.Reply).To(Have{"Error.Message": "Requires capabilities : [CAPABILITY_NAMED_IAM]"})
		Create(s, template, Capabilities("CAPABILITY_NAMED_IAM"), EndsIn("CREATE_COMPLETE", facts.IAMNeedsCapability))
		s.Snapshot("refusal", refused.Reply)
	})

	Scenario("a capability must be given again with each update", func(s *Run) {
		stack := Create(s, Resources{"Group": group}, Capabilities("CAPABILITY_NAMED_IAM"))

		s.Snapshot("refusal", stack.Update(Resources{"Group": group.Prop("Path", "/moved/")},
			RefusedAs(facts.IAMNeedsCapability, insufficient, Any)))

		s.Expect(facts.IAMNeedsCapability, stack.Describe()).To(Have{"StackStatus": "CREATE_COMPLETE"})
	})
})
