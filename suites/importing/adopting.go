package importing

import (
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

var _ = Describe("an import that succeeds", Area("import"), func() {
	Scenario("a resource is imported and then updated for the stack's tags", func(s *Run) {
		at := newSite(s)

		at.planImport(at.template()).Execute(EndsIn("IMPORT_COMPLETE", facts.ImportAdopts))

		events := at.Events().Latest()
		s.Expect(facts.ImportEvents, events.OfStack()).To(Sequence(Status("IMPORT_IN_PROGRESS", "User Initiated"), "IMPORT_COMPLETE"))
		s.Expect(facts.ImportEvents, events.Of("Value")).To(InOrder(
			Status("IMPORT_IN_PROGRESS", "Resource import started."), Status("IMPORT_COMPLETE", "Resource import completed."),
			Status("UPDATE_IN_PROGRESS", "Apply stack-level tags to imported resource if applicable."), Status("UPDATE_COMPLETE")))
		s.Expect(facts.ImportChangesNothingElse, events.Of("Own")).To(Sequence())
		s.Expect(facts.ImportAdopts, at.Resource("Value")).To(Have{"PhysicalResourceId": at.value.Name})
		s.Snapshot("events", events)
		s.Snapshot("stack", at.Describe())
	})

	Scenario("the change set lists only the import and does nothing yet", func(s *Run) {
		at := newSite(s)

		change := at.planImport(at.template())

		s.Expect(facts.ImportIsAnAction, change.Changes()).To(Have{"Own": Absent, "Value": Have{"Action": "Import", "PhysicalResourceId": at.value.Name}})
		s.Expect(facts.ImportAdopts, at.Resources()).To(Have{"Value": Absent})
		s.Snapshot("change-set", change.Describe())
	})

	Scenario("a new stack goes from review straight to an import", func(s *Run) {
		value := witness.StandaloneParameter(s, "kept")
		change := Plan(s, Resources{"Value": retained(value.Holding("kept"))}, importOf(parameterAs("Value", value))...)

		change.Execute(EndsIn("IMPORT_COMPLETE", facts.ImportAdopts))

		s.Expect(facts.ImportAdopts, change.Stack.Events().OfStack()).To(Sequence("REVIEW_IN_PROGRESS", "IMPORT_IN_PROGRESS", "IMPORT_COMPLETE"))
		s.Snapshot("stack", change.Stack.Describe())
		s.Snapshot("resources", change.Stack.Resources())
	})

	Scenario("an imported resource gets the stack's tags", func(s *Run) {
		at := newSite(s, Tag("team", "blue"))

		at.planImport(at.template()).Execute()

		s.Expect(facts.ImportAppliesStackTags, at.value.Tags()).To(Including(team("blue")))
		s.Snapshot("tags", at.value.Tags(), Unordered("$"))
	})

	Scenario("a template that differs from the resource is imported all the same", func(s *Run) {
		at := newSite(s)

		at.planImport(at.declaring(retained(at.value.Holding("other")))).Execute(EndsIn("IMPORT_COMPLETE", facts.ImportComparesNothing))

		s.Snapshot("value", at.value.Read())
	})

	Scenario("one imported resource may refer to another", func(s *Run) {
		at := newSite(s)
		reader := witness.StandaloneParameter(s, at.value.Name)
		template := at.template()
		template["Reader"] = retained(reader.Holding(Ref("Value")))

		at.Plan(template, importOf(parameterAs("Reader", reader), parameterAs("Value", at.value))...).Execute()

		s.Expect(facts.ImportAdopts, at.Resources()).To(Have{"Reader.PhysicalResourceId": reader.Name, "Value.PhysicalResourceId": at.value.Name})
		s.Snapshot("events", at.Events().Latest())
	})

	Scenario("a bucket is imported by its name with its objects", func(s *Run) {
		bucket := s.Name("bucket")
		source := Create(s, Resources{"Bucket": retained(Bucket().Prop("BucketName", bucket))})
		PutObject(s, bucket, "key", "text")
		source.Delete()
		change := Plan(s, Resources{"Store": retained(Bucket())}, importOf(entry("Store", "AWS::S3::Bucket", "BucketName", bucket))...)

		change.Execute()

		s.Expect(facts.ImportAdopts, change.Stack.Resource("Store")).To(Have{"PhysicalResourceId": bucket})
		s.Expect(facts.ImportAdopts, witness.ObjectCount(s, bucket)).To(Be(1))
		s.Snapshot("resource", change.Stack.Resource("Store"))
	})

	Scenario("a topic is imported by its ARN and has its attributes", func(s *Run) {
		topic := witness.StandaloneTopic(s)
		resources := Resources{"Topic": retained(Topic().Prop("TopicName", topic.Name))}
		change := Plan(s, resources, importOf(entry("Topic", "AWS::SNS::Topic", "TopicArn", topic.ARN))...)
		change.Execute()

		change.Stack.Update(Sections{"Resources": resources, "Outputs": sample.Outputs(Map{"Ref": Ref("Topic"), "Name": GetAtt("Topic", "TopicName")})})

		s.Expect(facts.ImportAdopts, change.Stack.Outputs()).To(Have{"Ref": topic.ARN, "Name": topic.Name})
		s.Snapshot("outputs", change.Stack.Outputs())
	})

	Scenario("an import leaves a nested stack alone", func(s *Run) {
		child, value := Nested(s, Resources{"Idle": Handle()}), witness.StandaloneParameter(s, "kept")
		parent := Create(s, Resources{"Child": child})

		parent.Plan(Resources{"Child": child, "Value": retained(value.Holding("kept"))}, importOf(parameterAs("Value", value))...).Execute()

		s.Expect(facts.ImportChangesNothingElse, parent.Child("Child").Describe()).To(Have{"StackStatus": "CREATE_COMPLETE"})
		s.Snapshot("events", parent.Events().Latest())
	})

	Scenario("a resource that reads a nested stack's output does not count as modified", Label("cdk"), func(s *Run) {
		value := witness.StandaloneParameter(s, "kept")
		template := Resources{
			"Child":  Nested(s, sample.Idle(Sections{"Outputs": sample.Outputs(Map{"Shared": "shared"})})),
			"Reader": SSMParameter(GetAtt("Child", "Outputs.Shared")),
		}
		parent := Create(s, template)
		template["Value"] = retained(value.Holding("kept"))

		change := parent.Plan(template, importOf(parameterAs("Value", value))...)
		s.Expect(facts.ImportChangesNothingElse, change.Changes()).To(Have{"Child": Absent, "Reader": Absent})
		s.Snapshot("changes", change.Changes())

		change.Execute(EndsIn("IMPORT_COMPLETE", facts.ImportAdopts))
	})

	Scenario("GetTemplateSummary says how each importable resource is identified", func(s *Run) {
		stage := Type("AWS::ApiGateway::Stage").Prop("RestApiId", "api")
		reply := s.Call(&cloudformation.GetTemplateSummaryInput{TemplateBody: new(Text(Resources{
			"First": SSMParameter("a"), "Second": SSMParameter("b"), "Stage": stage, "Idle": Handle(),
		}))})

		summaries := reply.At("ResourceIdentifierSummaries")
		s.Expect(facts.ImportNeedsSupportedType, summaries).To(InAnyOrder(
			Have{"ResourceType": "AWS::SSM::Parameter", "LogicalResourceIds": InAnyOrder("First", "Second"), "ResourceIdentifiers": []string{"Name"}},
			Have{"ResourceType": "AWS::ApiGateway::Stage"}))
		s.Expect(facts.ImportNeedsPrimaryIdentifier, summaries).To(Including(Have{"ResourceIdentifiers": []string{"RestApiId,StageName"}}))
		s.Snapshot("reply", reply, Unordered("ResourceTypes", "ResourceIdentifierSummaries", "LogicalResourceIds"))
	})
})
