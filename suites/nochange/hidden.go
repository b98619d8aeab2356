package nochange

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

// labelled has a resource that holds the parameter Label.
func labelled() Sections {
	return Sections{"Parameters": sample.Strings("Label"), "Resources": Resources{"Value": SSMParameter(Ref("Label"))}}
}

var _ = Describe("a change that looks empty and is not", Area("nochange"), func() {
	Scenario("a new parameter value alone is a change", func(s *Run) {
		stack := Create(s, labelled(), Param("Label", "old"))

		change := stack.Plan(labelled(), Param("Label", "new"), EndsIn("CREATE_COMPLETE", facts.EvaluatedValuesDecide))
		change.Execute()

		s.Expect(facts.EvaluatedValuesDecide, witness.ParameterOf(s, stack, "Value").Read()).To(Be("new"))
		s.Snapshot("changes", change.Changes(), Unordered("Details"))
	})

	Scenario("a new value in a mapping alone is a change", func(s *Run) {
		value := witness.NewParameter(s)
		sized := func(size string) Sections {
			return Sections{
				"Mappings":  Map{"Sizes": Map{"test": Map{"disk": size}}},
				"Resources": Resources{"Value": value.Holding(Fn("FindInMap", "Sizes", "test", "disk"))},
			}
		}
		stack := Create(s, sized("small"))

		change := stack.Plan(sized("large"), EndsIn("CREATE_COMPLETE", facts.EvaluatedValuesDecide))
		change.Execute()

		s.Expect(facts.EvaluatedValuesDecide, value.Read()).To(Be("large"))
		s.Snapshot("changes", change.Changes(), Unordered("Details"))
	})

	Scenario("a condition that flips alone is a change", func(s *Run) {
		resources := Resources{"On": SSMParameter("v").Attr("Condition", "Wanted"), "Idle": Handle()}
		stack := Create(s, Sections{"Conditions": Map{"Wanted": Fn("Equals", "a", "b")}, "Resources": resources})

		change := stack.Plan(Sections{"Conditions": Map{"Wanted": Fn("Equals", "a", "a")}, "Resources": resources})
		s.Expect(facts.EvaluatedValuesDecide, change.Changes()).To(Be(Map{"On": Have{"Action": "Add"}}))
		change.Execute()

		s.Expect(facts.ConditionsSwitchEntities, stack.Resource("On")).To(Status("CREATE_COMPLETE"))
		s.Snapshot("changes", change.Changes())
	})

	Scenario("new outputs alone give a change set that lists nothing and can be executed", func(s *Run) {
		stack := Create(s, sample.Idle(Sections{"Outputs": sample.Outputs(Map{"Edited": "old", "Dropped": "v"})}))

		change := stack.Plan(sample.Idle(Sections{"Outputs": sample.Outputs(Map{"Edited": "new", "Added": "v"})}),
			EndsIn("CREATE_COMPLETE", facts.OutputsAreAChange))
		s.Expect(facts.OutputsAreAChange, change.Describe()).To(Have{"ExecutionStatus": "AVAILABLE", "Changes": []any{}})
		change.Execute()

		s.Expect(facts.OutputsAreAChange, stack.Outputs()).To(Be(Map{"Edited": "new", "Added": "v"}))
		s.Snapshot("events", stack.Events().Latest())
	})

	Scenario("new metadata on a resource alone modifies it in place", Label("cdk"), func(s *Run) {
		stack := Create(s, Resources{"Value": SSMParameter("v").Attr("Metadata", Map{"owner": "old"})})
		id := stack.PhysicalID("Value")

		change := stack.Plan(Resources{"Value": SSMParameter("v").Attr("Metadata", Map{"owner": "new"})}, EndsIn("CREATE_COMPLETE", facts.MetadataIsAChange))
		s.Expect(facts.MetadataIsAChange, change.Changes().At("Value")).To(
			Have{"Action": "Modify", "Replacement": "False", "Details.#.Target.Attribute": []string{"Metadata"}})
		change.Execute()

		s.Expect(facts.MetadataIsAChange, stack.Resource("Value")).To(Have{"PhysicalResourceId": id, "Metadata": Map{"owner": "new"}})
		s.Snapshot("changes", change.Changes())
	})

	Scenario("new stack tags alone modify the resources that take tags", func(s *Run) {
		stack := Create(s, Resources{"Topic": Topic()}, Tag("stage", "old"))

		change := stack.Plan(SameTemplate, Tag("stage", "new"), EndsIn("CREATE_COMPLETE", facts.StackTagsAreAChange))
		s.Expect(facts.StackTagsAreAChange, change.Changes().At("Topic")).To(Have{"Action": "Modify", "Details": InAnyOrder(
			Have{"Target.Attribute": "Tags", "Target.RequiresRecreation": "Never", "Evaluation": "Static", "ChangeSource": Absent})})
		change.Execute()

		s.Expect(facts.StackTagsAreAChange, witness.TopicOf(s, stack, "Topic").Tags()).To(Including(Map{"Key": "stage", "Value": "new"}))
		s.Snapshot("changes", change.Changes())
	})

	Scenario("a new DeletionPolicy alone is a change and then saves the resource", func(s *Run) {
		value := witness.NewParameter(s)
		stack := Create(s, Resources{"Value": value.Holding("kept")})

		change := stack.Plan(Resources{"Value": value.Holding("kept").Attr("DeletionPolicy", "Retain")}, EndsIn("CREATE_COMPLETE", facts.DeletionPolicyIsAChange))
		s.Expect(facts.DeletionPolicyIsAChange, change.Changes().At("Value")).To(Have{"Action": "Modify", "Replacement": "False", "Scope": []string{"DeletionPolicy"}})
		s.Snapshot("changes", change.Changes())
		change.Execute()
		stack.Delete()

		s.Expect(facts.RetainPolicySkipsDelete, value.Read()).To(Be("kept"))
	})

	Scenario("a new UpdateReplacePolicy alone is a change that does not replace", func(s *Run) {
		stack := Create(s, Resources{"Value": SSMParameter("v")})
		id := stack.PhysicalID("Value")

		change := stack.Plan(Resources{"Value": SSMParameter("v").Attr("UpdateReplacePolicy", "Retain")}, EndsIn("CREATE_COMPLETE", facts.UpdateReplacePolicyIsAChange))
		s.Expect(facts.UpdateReplacePolicyIsAChange, change.Changes().At("Value")).To(
			Have{"Action": "Modify", "Replacement": "False", "Scope": []string{"UpdateReplacePolicy"}})
		change.Execute()

		s.Expect(facts.UpdateReplacePolicyIsAChange, stack.Resource("Value")).To(Have{"PhysicalResourceId": id})
		s.Snapshot("changes", change.Changes())
	})

	Scenario("a template that was rolled back is a change when it is sent again", Label("failure"), func(s *Run) {
		stack := Create(s, Resources{"Value": SSMParameter("old")})
		bad := Resources{"Value": SSMParameter("new"), "Bad": sample.FailingParameter(s).After("Value")}
		stack.Update(bad, EndsIn("UPDATE_ROLLBACK_COMPLETE", facts.FailedUpdateRollsBack))

		again := stack.Plan(bad, EndsIn("CREATE_COMPLETE", facts.RollbackRestoresStack))

		s.Expect(facts.RollbackRestoresStack, again.Changes()).To(Be(Map{"Value": Have{"Action": "Modify"}, "Bad": Have{"Action": "Add"}}))
		s.Snapshot("changes", again.Changes())
	})

	Scenario("with a transform the same template is accepted as an update", func(s *Run) {
		template := Sections{"Transform": "AWS::LanguageExtensions", "Resources": Resources{"Value": SSMParameter("v")}}
		stack := Create(s, template, Capabilities("CAPABILITY_AUTO_EXPAND"))

		stack.Update(template, Capabilities("CAPABILITY_AUTO_EXPAND"), EndsIn("UPDATE_COMPLETE", facts.TransformAlwaysUpdates))

		s.Expect(facts.TransformAlwaysUpdates, stack.Resource("Value")).To(Status("CREATE_COMPLETE"))
		s.Snapshot("stack", stack.Describe())
	})
})
