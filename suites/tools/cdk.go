package tools

import (
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

// bootstrapped is a template with the check that the CDK adds, on the version in an SSM parameter.
func bootstrapped(versionKey string) Sections {
	return Sections{
		"Parameters": Map{"BootstrapVersion": Map{"Type": "AWS::SSM::Parameter::Value<String>", "Default": versionKey}},
		"Rules": Map{"CheckBootstrapVersion": Map{"Assertions": []Map{{
			"Assert":            Fn("Not", []any{Fn("Contains", []string{"1", "2", "3", "4", "5"}, Ref("BootstrapVersion"))}),
			"AssertDescription": "bootstrap again",
		}}}},
		"Resources": Resources{"Value": SSMParameter("v")},
	}
}

var _ = Describe("the CDK", Area("tools"), Label("cdk"), func() {
	Scenario("the version that a bootstrap stack publishes passes an app's rule", func(s *Run) {
		key := "/" + s.Name("bootstrap") + "/version"
		toolkit := Create(s, Sections{
			"Resources": Resources{"Version": SSMParameter("27").Prop("Name", key)},
			"Outputs":   sample.Outputs(Map{"BootstrapVersion": GetAtt("Version", "Value")}),
		})
		s.Expect(facts.RefAndGetAtt, toolkit.Outputs()).To(Be(Map{"BootstrapVersion": "27"}))

		app := Plan(s, bootstrapped(key))
		app.Execute(EndsIn("CREATE_COMPLETE", facts.RulesGuardOperations))

		s.Expect(facts.SSMTypesAreResolved, app.Stack.Describe()).To(Have{"Parameters.0.ResolvedValue": "27"})
		s.Snapshot("stack", app.Stack.Describe())
	})

	Scenario("an old bootstrap version is judged by its value and stops the app", Label("failure"), func(s *Run) {
		key := witness.StandaloneParameter(s, "3").Name

		messages := sample.ExpectStopped(s, facts.RulesGuardOperations, bootstrapped(key))

		s.Expect(facts.MessageNamesCause, messages).To(Including("<any>bootstrap again<any>"))

		Create(s, bootstrapped(witness.StandaloneParameter(s, "30").Name), EndsIn("CREATE_COMPLETE", facts.RulesGuardOperations))
	})

	Scenario("the CDK's metadata resource deploys beside the app's own", func(s *Run) {
		stack := Create(s, Resources{
			"Value":       SSMParameter("v").Attr("Metadata", Map{"aws:cdk:path": "App/Value/Resource"}),
			"CDKMetadata": Type("AWS::CDK::Metadata").Prop("Modules", "aws-cdk=2.0.0"),
		}, EndsIn("CREATE_COMPLETE", facts.CDKMetadataDeploys))

		s.Expect(facts.CDKMetadataDeploys, stack.Resources()).To(Be(Map{"Value": Status("CREATE_COMPLETE"), "CDKMetadata": Status("CREATE_COMPLETE")}))
		s.Snapshot("resource", stack.Resource("Value"))
	})

	Scenario("one change set name serves every deployment when it is deleted first", func(s *Run) {
		stack := Create(s, Resources{"Value": SSMParameter("first")})
		name := s.Name("change")

		for _, label := range []string{"second", "third"} {
			s.Call(&cloudformation.DeleteChangeSetInput{StackName: &stack.Name, ChangeSetName: &name}, facts.DeletingMissingChangeSetSucceeds)
			stack.Plan(Resources{"Value": SSMParameter(label)}, With("ChangeSetName", name)).Execute(With("ChangeSetName", name), With("StackName", stack.Name))

			s.Expect(facts.ChangeSetOnlyPlans, witness.ParameterOf(s, stack, "Value").Read()).To(Be(label))
		}
		s.Snapshot("stack-events", stack.Events().OfStack())
	})

	Scenario("a diff reads a child's changes and template and then leaves no trace", func(s *Run) {
		parent := Create(s, Resources{"Child": Nested(s, Resources{"Value": SSMParameter("old")})})
		child := parent.Child("Child")

		diff := parent.Plan(Resources{"Child": Nested(s, Resources{"Value": SSMParameter("new")})}, With("IncludeNestedStacks", true))
		inner := diff.Changes(With("ChangeSetName", diff.Changes().At("Child.ChangeSetId").Required()))
		s.Expect(facts.NestedChangeSets, inner).To(Be(Map{"Value": Have{"Action": "Modify", "Replacement": "False"}}))
		diff.Delete()

		s.Expect(facts.ChangeSetOnlyPlans, child.Template()).To(Have{"Resources.Value.Properties.Value": "old"})
		s.Expect(facts.ChangeSetOnlyPlans, parent.Describe()).To(Have{"StackStatus": "CREATE_COMPLETE"})
		s.Snapshot("child-changes", inner)
	})

	Scenario("termination protection is set while the stack is in review and lasts through execution", func(s *Run) {
		change := Plan(s, Resources{"Idle": Handle()})

		s.Call(&cloudformation.UpdateTerminationProtectionInput{StackName: &change.Stack.Name, EnableTerminationProtection: new(true)}, facts.ProtectionRules)
		change.Execute()

		s.Expect(facts.ProtectionRules, change.Stack.Describe()).To(Have{"EnableTerminationProtection": true})
		s.Snapshot("stack", change.Stack.Describe())
	})

	Scenario("a change set runs under an execution role, which the stack then keeps", func(s *Run) {
		role := Create(s, Sections{
			"Resources": Resources{"Role": sample.Role(sample.Principal("cloudformation"))},
			"Outputs":   sample.Outputs(Map{"Arn": GetAtt("Role", "Arn")}),
		}, Capabilities("CAPABILITY_IAM")).Outputs().At("Arn").Required()
		change := Plan(s, Resources{"Idle": Handle()}, With("RoleARN", role))
		change.Execute()

		change.Stack.Update(Resources{"Idle": Handle(), "Added": Handle()})

		s.Expect(facts.StackKeepsRole, change.Stack.Describe()).To(Have{"RoleARN": role})
		s.Snapshot("stack", change.Stack.Describe())
		change.Stack.Delete() // while its role exists
	})

	Scenario("a stack's id holds the account that STS reports and the region of the call", Label("terraform"), func(s *Run) {
		account := s.Call(&sts.GetCallerIdentityInput{}).At("Account").Required()

		stack := Create(s, Resources{"Idle": Handle()})

		s.Expect(facts.PseudoParameters, stack.Reply).To(
			Have{"StackId": "arn:" + s.Partition() + ":cloudformation:" + s.Region() + ":" + account + ":stack/" + stack.Name + "/<any>"})
		s.Snapshot("reply", stack.Reply)
	})
})
