package nochange

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

const noUpdates = "No updates are to be performed."

// expectNoChange asserts that a template is no change, to UpdateStack and to a change set alike.
func expectNoChange(s *Run, fact Fact, stack *Stack, template Template, options ...Option) {
	s.Snapshot("refusal", stack.Update(template, append(slices.Clone(options), Refused(fact, noUpdates))...))
	empty := stack.Plan(template, append(slices.Clone(options), EndsIn("FAILED", fact))...)
	s.Expect(fact, empty.Describe()).To(Have{"ExecutionStatus": "UNAVAILABLE", "Changes": []any{}})
}

var _ = Describe("an update that changes nothing", Area("nochange"), Label("failure"), func() {
	Scenario("UpdateStack with the same template is refused and leaves no trace", Label("terraform"), func(s *Run) {
		template := Resources{"Value": SSMParameter("same")}
		stack := Create(s, template)

		s.Snapshot("refusal", stack.Update(template, Refused(facts.EmptyUpdateIsRefused, noUpdates)))

		s.Expect(facts.EmptyUpdateIsRefused, stack.Describe()).To(Have{"StackStatus": "CREATE_COMPLETE", "LastUpdatedTime": Absent})
		s.Expect(facts.EmptyUpdateIsRefused, stack.Events().OfStack()).To(Sequence("CREATE_IN_PROGRESS", "CREATE_COMPLETE"))
	})

	Scenario("the previous template with the previous values is no change", func(s *Run) {
		stack := Create(s, labelled(), Param("Label", "same"))

		expectNoChange(s, facts.EmptyUpdateIsRefused, stack, SameTemplate, SameParam("Label"))
	})

	Scenario("the same tags in another order are no change", func(s *Run) {
		stack := Create(s, Resources{"Value": SSMParameter("v")}, Tag("a", "1"))
		stack.Update(SameTemplate, Tag("a", "1"), Tag("b", "2"), EndsIn("UPDATE_COMPLETE", facts.StackTagsAreAChange))

		expectNoChange(s, facts.TagOrderIsNoChange, stack, SameTemplate, Tag("b", "2"), Tag("a", "1"))
	})

	Scenario("a template rewritten from JSON to YAML is no change", func(s *Run) {
		stack := Create(s, labelled(), Param("Label", "same"))

		expectNoChange(s, facts.EmptyUpdateIsRefused, stack, YAML(`
			Resources: # first, this time
			  Value:
			    Properties: {Value: !Ref Label, Type: String}
			    Type: AWS::SSM::Parameter
			Parameters:
			  Label: {Type: String}`), Param("Label", "same"))
	})

	Scenario("the same template from S3 is no change", func(s *Run) {
		template := Resources{"Idle": Handle()}
		stack := Create(s, template)

		expectNoChange(s, facts.EmptyUpdateIsRefused, stack, Upload(s, template))
	})

	Scenario("repeating an update is no change", func(s *Run) {
		stack := Create(s, labelled(), Param("Label", "old"))
		stack.Update(labelled(), Param("Label", "new"))

		expectNoChange(s, facts.EmptyUpdateIsRefused, stack, labelled(), Param("Label", "new"))

		s.Expect(facts.EmptyUpdateIsRefused, stack.Describe()).To(Have{"StackStatus": "UPDATE_COMPLETE"})
	})

	Scenario("a resource that was edited outside its stack is no change and is not put back", func(s *Run) {
		value := witness.NewParameter(s)
		stack := Create(s, Resources{"Value": value.Holding("declared")})
		value.Write("drifted")

		expectNoChange(s, facts.EmptyUpdateIsRefused, stack, SameTemplate)

		s.Expect(facts.EmptyUpdateIsRefused, value.Read()).To(Be("drifted"))
	})

	pair := Sections{"Resources": Resources{"First": SSMParameter("v"), "Second": SSMParameter("v")}}
	for _, c := range []struct {
		what string
		fact Fact
		edit Sections
	}{
		{"DependsOn", facts.NotAChange, Sections{"Resources": Resources{"First": SSMParameter("v"), "Second": SSMParameter("v").After("First")}}},
		{"description", facts.NotAChange, Sections{"Description": "now described"}},
		{"unused parameter", facts.NotAChange, Sections{"Parameters": Map{"Unused": Map{"Type": "String", "Default": "v"}}}},
		{"unused condition", facts.ConditionsAloneAreNoChange, Sections{"Conditions": Map{"Unused": Fn("Equals", "a", "a")}}},
	} {
		Scenario("a new "+c.what+" alone is no change", func(s *Run) {
			stack := Create(s, pair)

			expectNoChange(s, c.fact, stack, sample.Plus(pair, c.edit))

			s.Expect(c.fact, stack.Template()).To(Be(pair))
		})
	}

	Scenario("an empty change set holds its name until it is deleted", Label("cdk"), func(s *Run) {
		stack := Create(s, labelled(), Param("Label", "old"))
		name := With("ChangeSetName", s.Name("change"))
		empty := stack.Plan(labelled(), Param("Label", "old"), name, EndsIn("FAILED", facts.EmptyChangeSetFails))

		clash := stack.Plan(labelled(), Param("Label", "new"), name, RefusedAs(facts.FailedChangeSetHoldsName, "AlreadyExistsException", Any))
		s.Snapshot("refusal", clash.Reply)

		empty.Delete()
		stack.Plan(labelled(), Param("Label", "new"), name, EndsIn("CREATE_COMPLETE", facts.FailedChangeSetHoldsName))
	})

	Scenario("an empty change set does not spoil one that is waiting", func(s *Run) {
		stack := Create(s, labelled(), Param("Label", "old"))
		waiting := stack.Plan(labelled(), Param("Label", "new"))
		stack.Plan(labelled(), Param("Label", "old"), EndsIn("FAILED", facts.EmptyChangeSetFails))
		stack.Update(labelled(), Param("Label", "old"), Refused(facts.EmptyUpdateIsRefused, noUpdates))

		waiting.Execute(EndsIn("UPDATE_COMPLETE", facts.ChangeSetOnlyPlans))

		s.Expect(facts.ChangeSetOnlyPlans, witness.ParameterOf(s, stack, "Value").Read()).To(Be("new"))
		s.Snapshot("stack-events", stack.Events().OfStack())
	})
})
