package drift

import (
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	s3types "github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

var _ = Describe("changes made through a resource's own service", Area("drift"), func() {
	Scenario("a queue's attribute and a member of its redrive policy are differences of their own", func(s *Run) {
		dead := s.Name("dead")
		redrive := func(count int) Map {
			return Map{"deadLetterTargetArn": sample.ARN(s, "sqs", dead), "maxReceiveCount": count}
		}
		stack := Create(s, Resources{
			"Dead":  Queue().Prop("QueueName", dead),
			"Queue": Queue().After("Dead").Prop("QueueName", s.Name("queue")).Prop("DelaySeconds", 20).Prop("RedrivePolicy", redrive(10)),
		})

		s.Call(&sqs.SetQueueAttributesInput{
			QueueUrl: new(stack.PhysicalID("Queue")), Attributes: map[string]string{"DelaySeconds": "120", "RedrivePolicy": JSON(redrive(12))},
		})

		drift := expectModified(s, facts.DriftDifferences, stack, "Queue", changed("/DelaySeconds", "20", "120"), changed("/RedrivePolicy/maxReceiveCount", "10", "12"))
		s.Expect(facts.DriftDifferences, drift).To(Have{"ExpectedProperties.@fromstr.DelaySeconds": 20, "ActualProperties.@fromstr.RedrivePolicy.maxReceiveCount": 12})
	})

	Scenario("a property that is set to its default is checked", func(s *Run) {
		name := s.Name("role")
		stack := Create(s, Resources{"Role": role(name).Prop("MaxSessionDuration", 3600)}, namedIAM())

		s.Call(&iam.UpdateRoleInput{RoleName: &name, MaxSessionDuration: new(int32(7200))})

		expectModified(s, facts.DriftOnlyWhatIsSet, stack, "Role", changed("/MaxSessionDuration", "3600", "7200"))
	})

	Scenario("an inline policy that is put on a role is an addition", func(s *Run) {
		name := s.Name("role")
		stack := Create(s, Resources{"Role": role(name).Prop("Policies", []Map{{"PolicyName": "own", "PolicyDocument": sample.Denial("sns:Publish")}})}, namedIAM())

		s.Call(&iam.PutRolePolicyInput{RoleName: &name, PolicyName: new("added"), PolicyDocument: new(JSON(sample.Denial("sqs:SendMessage")))})

		expectModified(s, facts.DriftAddsAndRemoves, stack, "Role", Have{"PropertyPath": "/Policies/" + Any, "DifferenceType": "ADD"})
	})

	Scenario("a policy that the same stack attaches to a role is not drift", func(s *Run) {
		stack := Create(s, Resources{
			"Role":   role(s.Name("role")).Prop("Policies", []Map{{"PolicyName": "own", "PolicyDocument": sample.Denial("sns:Publish")}}),
			"Policy": Type("AWS::IAM::Policy").Prop("PolicyName", "attached").Prop("Roles", []any{Ref("Role")}).Prop("PolicyDocument", sample.Denial("sqs:SendMessage")),
		}, namedIAM())

		expectInSync(s, facts.DriftKnowsAttachments, stack, "Role")
	})

	Scenario("a new version of a managed policy differs where its document does", func(s *Run) {
		stack := Create(s, Resources{
			"Policy": Type("AWS::IAM::ManagedPolicy").Prop("ManagedPolicyName", s.Name("policy")).Prop("PolicyDocument", sample.Denial("sns:Publish")),
		}, namedIAM())

		s.Call(&iam.CreatePolicyVersionInput{PolicyArn: new(stack.PhysicalID("Policy")), PolicyDocument: new(JSON(sample.Denial("sns:Subscribe"))), SetAsDefault: true})

		expectModified(s, facts.DriftPathsOfItems, stack, "Policy", changed("/PolicyDocument/Statement/0/Action", "sns:Publish", "sns:Subscribe"))
	})

	Scenario("a topic's display name that is cleared has been removed", func(s *Run) {
		topic := witness.NewTopic(s)
		stack := Create(s, Resources{"Topic": topic.Holding("declared")})

		s.Call(&sns.SetTopicAttributesInput{TopicArn: &topic.ARN, AttributeName: new("DisplayName"), AttributeValue: new("")})

		expectModified(s, facts.DriftDifferences, stack, "Topic", Have{"PropertyPath": "/DisplayName", "ExpectedValue": "declared"})
	})

	Scenario("a bucket's suspended versioning is a difference inside its configuration", func(s *Run) {
		name := s.Name("bucket")
		stack := Create(s, Resources{"Bucket": Bucket().Prop("BucketName", name).Prop("VersioningConfiguration", Map{"Status": "Enabled"})})

		s.Call(&s3.PutBucketVersioningInput{Bucket: &name, VersioningConfiguration: &s3types.VersioningConfiguration{Status: "Suspended"}})

		expectModified(s, facts.DriftDifferences, stack, "Bucket", changed("/VersioningConfiguration/Status", "Enabled", "Suspended"))
	})

	Scenario("a bucket's setting that is deleted has been removed", func(s *Run) {
		name := s.Name("bucket")
		cors := Map{"CorsRules": []Map{{"AllowedMethods": []string{"GET"}, "AllowedOrigins": []string{"https://example.com"}}}}
		stack := Create(s, Resources{"Bucket": Bucket().Prop("BucketName", name).Prop("CorsConfiguration", cors)})

		s.Call(&s3.DeleteBucketCorsInput{Bucket: &name})

		expectModified(s, facts.DriftAddsAndRemoves, stack, "Bucket", Have{"PropertyPath": "/CorsConfiguration", "DifferenceType": "REMOVE"})
	})

	Scenario("an inline policy that is deleted from its role is a deleted resource", func(s *Run) {
		name := s.Name("role")
		stack := Create(s, Resources{
			"Role":   role(name),
			"Policy": Type("AWS::IAM::RolePolicy").Prop("RoleName", Ref("Role")).Prop("PolicyName", "own").Prop("PolicyDocument", sample.Denial("sns:Publish")),
		}, namedIAM())

		s.Call(&iam.DeleteRolePolicyInput{RoleName: &name, PolicyName: new("own")})

		drift := check(s, stack, "Policy")
		s.Expect(facts.DriftStatuses, drift).To(found("Policy", "DELETED"))
		s.Snapshot("drift", drift)
	})

	Scenario("a secret's description is checked, and its value and key are not", func(s *Run) {
		name := s.Name("secret")
		stack := Create(s, Resources{"Secret": Type("AWS::SecretsManager::Secret").Prop("Name", name).
			Prop("Description", "declared").Prop("SecretString", "first").Prop("KmsKeyId", "alias/aws/secretsmanager")})

		s.Call(Request{Operation: "secretsmanager.UpdateSecret", Input: Map{"SecretId": name, "Description": "edited", "SecretString": "second"}})

		drift := expectModified(s, facts.DriftSkipsWriteOnly, stack, "Secret", changed("/Description", "declared", "edited"))
		s.Expect(facts.DriftSkipsKMSKeyID, drift.At("PropertyDifferences.#.PropertyPath")).To(Excluding("/KmsKeyId"))
	})
})
