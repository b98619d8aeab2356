package drift

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

func driftAware() Option { return With("DeploymentMode", "REVERT_DRIFT") }

func withValues() Option { return With("IncludePropertyValues", true) }

var _ = Describe("a drift-aware change set", Area("drift"), func() {
	Scenario("an ordinary change set does not see drift", func(s *Run) {
		stack, value := edited(s)

		change := stack.Plan(Resources{"Value": value.Holding("declared")}, EndsIn("FAILED", facts.OrdinaryUpdateIgnoresDrift))

		s.Expect(facts.RevertDescribesDrift, change.Describe()).To(Have{"DeploymentMode": Absent, "StackDriftStatus": Absent})
		s.Snapshot("change-set", change.Describe())
	})

	Scenario("a drift-aware change set with nothing to do fails", func(s *Run) {
		template := Resources{"Value": witness.NewParameter(s).Holding("declared")}

		change := Create(s, template).Plan(template, driftAware(), EndsIn("FAILED", facts.RevertOfNothing))

		s.Snapshot("change-set", change.Describe())
	})

	Scenario("a failed drift-aware update goes back to the actual state", func(s *Run) {
		stack, value := edited(s)
		change := stack.Plan(Resources{"Value": value.Holding("new"), "Bad": witness.NewParameter(s).Rejected().After("Value")}, driftAware())

		change.Execute(EndsIn("UPDATE_ROLLBACK_COMPLETE"))

		s.Expect(facts.RevertRollsBackToActual, value.Read()).To(Be("edited"))
		s.Snapshot("events", stack.Events().Latest())
		expectModified(s, facts.DriftFollowsDeployment, stack, "Value", changed("/Value", "declared", "edited"))
	})

	Scenario("a failed drift-aware update deletes again what it had made again", func(s *Run) {
		value := witness.NewParameter(s)
		stack := Create(s, Resources{"Value": value.Holding("declared")})
		value.Remove()
		witness.PauseToReuseName(s)
		change := stack.Plan(Resources{"Value": value.Holding("declared"), "Bad": witness.NewParameter(s).Rejected().After("Value")}, driftAware())

		change.Execute(EndsIn("UPDATE_ROLLBACK_COMPLETE"))

		s.Snapshot("events", stack.Events().Latest())
		s.Expect(facts.RevertRecreates, check(s, stack, "Value")).To(found("Value", "DELETED"))
	})

	Scenario("the same template puts a modified resource right", func(s *Run) {
		stack, value := edited(s)

		change := stack.Plan(SameTemplate, driftAware())

		s.Expect(facts.RevertDescribesDrift, change.Describe()).To(Have{"DeploymentMode": "REVERT_DRIFT", "StackDriftStatus": "DRIFTED"})
		s.Expect(facts.RevertDescribesDrift, change.Changes()).To(Have{"Value.Action": "Modify", "Value.ResourceDriftStatus": "MODIFIED"})
		s.Snapshot("change-set", change.Describe())
		change.Execute()
		s.Expect(facts.RevertsDrift, value.Read()).To(Be("declared"))
		s.Snapshot("events", stack.Events().Latest())
	})

	Scenario("a change is shown three ways: as deployed, as it is and as it will be", func(s *Run) {
		stack, value := edited(s)

		changes := stack.Plan(Resources{"Value": value.Holding("new")}, driftAware()).Changes(withValues())

		s.Expect(facts.RevertDescribesDrift, changes.At("Value.Details.#.Target")).To(Including(Have{
			"Path": "/Properties/Value", "BeforeValue": "edited", "BeforeValueFrom": "ACTUAL_STATE", "AfterValue": "new", "AfterValueFrom": "TEMPLATE",
			"Drift.PreviousValue": "declared", "Drift.ActualValue": "edited",
		}))
		s.Snapshot("changes", changes)
	})

	Scenario("a template that takes over the actual value changes no resource", func(s *Run) {
		stack, value := edited(s)
		detect(s, stack)
		version := value.Version()

		change := stack.Plan(Resources{"Value": value.Holding("edited")}, driftAware())

		s.Expect(facts.RevertSyncsWithActual, change.Changes(withValues())).To(Have{"Value.Action": "SyncWithActual", "Value.Details.0.ChangeSource": "NoModification"})
		s.Snapshot("changes", change.Changes(withValues()))
		change.Execute()
		s.Expect(facts.RevertSyncsWithActual, value.Version()).To(Be(version))
		expectInSync(s, facts.RevertSyncsWithActual, stack, "Value")
	})

	Scenario("a deleted resource is made again", func(s *Run) {
		value := witness.NewParameter(s)
		stack := Create(s, Resources{"Value": value.Holding("declared")})
		value.Remove()
		witness.PauseToReuseName(s)

		change := stack.Plan(SameTemplate, driftAware())

		s.Expect(facts.RevertDescribesDrift, change.Changes()).To(Have{"Value.ResourceDriftStatus": "DELETED"})
		s.Snapshot("changes", change.Changes())
		change.Execute()
		s.Expect(facts.RevertRecreates, value.Read()).To(Be("declared"))
		s.Snapshot("events", stack.Events().Latest())
	})

	Scenario("a write-only property is listed as ignored", func(s *Run) {
		value := witness.NewParameter(s)
		stack := Create(s, Resources{"Value": value.Holding("same").Prop("AllowedPattern", "[a-z]+")})

		changes := stack.Plan(Resources{"Value": value.Holding("same").Prop("AllowedPattern", ".*")}, driftAware()).Changes(withValues())

		s.Expect(facts.RevertIgnoresWriteOnly, changes.At("Value.ResourceDriftIgnoredAttributes")).
			To(Including(Have{"Path": Any + "AllowedPattern", "Reason": "WRITE_ONLY_PROPERTY"}))
		s.Snapshot("changes", changes)
	})

	Scenario("a type without drift detection is compared with its last deployment", func(s *Run) {
		stack := Create(s, Resources{"Kept": Handle(), "Removed": Handle()})

		changes := stack.Plan(Resources{"Kept": Handle()}, driftAware()).Changes()

		s.Expect(facts.RevertOfUnsupported, changes).To(Have{"Removed.Action": "Remove", "Removed.ResourceDriftStatus": "UNSUPPORTED"})
		s.Snapshot("changes", changes)
	})

	Scenario("a declared tag is put right, and someone else's stays", func(s *Run) {
		value := witness.NewParameter(s)
		stack := Create(s, Resources{"Value": value.Holding("declared").Prop("Tags", Map{"own": "declared"})})
		tagParameter(s, value, "own", "edited")
		tagParameter(s, value, "foreign", "1")

		change := stack.Plan(SameTemplate, driftAware())
		s.Snapshot("changes", change.Changes(withValues()))
		change.Execute()

		tags := value.Tags()
		s.Expect(facts.RevertsDrift, tags).To(Including(tag("own", "declared")))
		s.Expect(facts.RevertKeepsForeignTags, tags).To(Including(tag("foreign", "1")))
	})

	Scenario("a nested stack's drift is put right from its root", func(s *Run) {
		value := witness.NewParameter(s)
		parent := Create(s, Resources{"Child": Nested(s, Resources{"Value": value.Holding("declared")})})
		value.Write("edited")

		parent.Plan(SameTemplate, driftAware(), With("IncludeNestedStacks", true), EndsIn("CREATE_COMPLETE", facts.RevertReachesNested)).Execute()

		s.Expect(facts.RevertReachesNested, value.Read()).To(Be("declared"))
		s.Snapshot("events", parent.Child("Child").Events().Latest())
	})
})
