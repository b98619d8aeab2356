package importing

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

var needsFailedRollback = Needs(Faults, "nothing that a scenario can do makes AWS fail to hand a resource back")

// failImport executes a change set whose parameter has gone since it was made.
func failImport(at site, change *ChangeSet) {
	at.value.Remove()
	change.Execute(EndsIn("IMPORT_ROLLBACK_COMPLETE", facts.ImportLooksAgain))
}

// failRollback executes a change set whose Value can neither be given the stack's tags nor lose them.
func failRollback(s *Run, change *ChangeSet) {
	lift := s.Inject(Fault{LogicalID: "Value", Action: "update"})
	change.Execute(EndsIn("IMPORT_ROLLBACK_FAILED", facts.ImportRollsBack))
	lift()
}

var _ = Describe("an import that fails", Area("import"), Label("failure"), func() {
	Scenario("a resource that has gone fails the import and the template is restored", func(s *Run) {
		at := newSite(s)
		before := at.Template()
		change := at.planImport(at.template())

		failImport(at, change)

		events := at.Events().Latest()
		s.Expect(facts.ImportRollsBack, events.OfStack()).To(Sequence("IMPORT_IN_PROGRESS", "IMPORT_ROLLBACK_IN_PROGRESS", "IMPORT_ROLLBACK_COMPLETE"))
		s.Expect(facts.ImportLooksAgain, events.Of("Value")).To(InOrder(Status("IMPORT_FAILED"), Status("IMPORT_ROLLBACK_COMPLETE")))
		s.Expect(facts.ImportRollsBack, at.Template()).To(Be(before))
		s.Expect(facts.ImportRollsBack, at.Resources()).To(Have{"Value": Absent, "Own": Status("CREATE_COMPLETE")})
		s.Snapshot("events", events)
		s.Snapshot("stack", at.Describe())
	})

	Scenario("a rollback hands back what was imported, though its policy is Delete", func(s *Run) {
		at, first := newSite(s, Tag("team", "blue")), witness.StandaloneParameter(s, "first")
		template := at.declaring(retained(at.value.Holding("kept")).After("First"))
		template["First"] = policy("Delete", first.Holding("first"))

		failImport(at, at.Plan(template, importOf(parameterAs("First", first), parameterAs("Value", at.value))...))

		s.Expect(facts.ImportRollbackKeepsResource, first.Read()).To(Be("first"))
		s.Expect(facts.ImportRollbackKeepsResource, first.Tags()).To(Excluding(team("blue")))
		s.Snapshot("events", at.Events().Latest().Of("First"))
	})

	Scenario("of two stacks that plan the same import the second rolls back", func(s *Run) {
		first := newSite(s)
		second := site{Create(s, Resources{"Own": SSMParameter("own")}), first.value}
		late := second.planImport(second.template())
		first.planImport(first.template()).Execute()

		late.Execute(EndsIn("IMPORT_ROLLBACK_COMPLETE", facts.ImportLooksAgain))

		s.Expect(facts.ImportIsValidated, first.Resource("Value")).To(Have{"PhysicalResourceId": first.value.Name})
		s.Snapshot("events", second.Events().Latest())
	})

	Scenario("a new stack whose import fails is left empty and can import again", func(s *Run) {
		value := witness.StandaloneParameter(s, "kept")
		template := Resources{"Value": retained(value.Holding("kept"))}
		change := Plan(s, template, importOf(parameterAs("Value", value))...)
		at := site{change.Stack, value}
		failImport(at, change)
		s.Expect(facts.ImportRollsBack, at.Resources()).To(Have{"Value": Absent})
		witness.PauseToReuseName(s)
		value.Write("kept")

		at.planImport(template).Execute(EndsIn("IMPORT_COMPLETE", facts.ImportStatusesAllow))

		s.Snapshot("events", at.Events().OfStack())
	})

	Scenario("after a rolled-back import an update creates the resource instead", func(s *Run) {
		at := newSite(s)
		failImport(at, at.planImport(at.template()))
		witness.PauseToReuseName(s)

		at.Update(at.declaring(at.value.Holding("made")), EndsIn("UPDATE_COMPLETE", facts.ImportStatusesAllow))

		s.Expect(facts.ImportStatusesAllow, at.value.Read()).To(Be("made"))
		s.Snapshot("events", at.Events().Latest())
	})

	Scenario("a failure to apply the stack's tags rolls the import back", Needs(Faults, "on AWS it takes a role that may not tag"), func(s *Run) {
		at := newSite(s)
		s.Inject(Fault{LogicalID: "Value", Action: "update", Times: 1})

		at.planImport(at.template()).Execute(EndsIn("IMPORT_ROLLBACK_COMPLETE", facts.ImportRollsBack))

		s.Expect(facts.ImportRollbackKeepsResource, at.Events().Latest().Of("Value")).To(
			InOrder(Status("IMPORT_COMPLETE"), Status("UPDATE_FAILED"), Status("IMPORT_ROLLBACK_COMPLETE")))
		s.Expect(facts.ImportRollbackKeepsResource, at.value.Read()).To(Be("kept"))
		s.Snapshot("events", at.Events().Latest())
	})

	Scenario("after a failed rollback the stack keeps the resource and can only be deleted", needsFailedRollback, func(s *Run) {
		at := newSite(s)
		at.Update(Resources{"Own": SSMParameter("own")}, Tag("team", "blue"))
		failRollback(s, at.planImport(at.template()))
		s.Expect(facts.ImportRollsBack, at.Resource("Value")).To(Status("IMPORT_ROLLBACK_FAILED"))

		at.Update(Resources{"Own": SSMParameter("own")}, Tag("team", "red"), Refused(facts.ImportStatusesAllow, "<any>IMPORT_ROLLBACK_FAILED<any>"))
		at.Delete(EndsIn("DELETE_COMPLETE", facts.ImportStatusesAllow))

		s.Expect(facts.ImportRollbackKeepsResource, at.value.Read()).To(Be("kept"))
		s.Snapshot("events", at.Events())
	})

	Scenario("a stack cannot be deleted while it imports", Needs(Faults, "an import is over too soon on AWS"), func(s *Run) {
		at := newSite(s)
		lift := s.Inject(Fault{LogicalID: "Value", Action: "import", Hang: true})
		at.planImport(at.template()).Execute(NoWait())
		at.AwaitResource("Value", "IMPORT_IN_PROGRESS")

		s.Snapshot("refusal", at.Delete(Refused(facts.ImportStatusesAllow, "<any>IMPORT_IN_PROGRESS<any>")))

		lift()
		at.Await("IMPORT_COMPLETE")
		at.Delete()
	})
})
