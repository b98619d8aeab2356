package refactor

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

var needsFaults = Needs(Faults, "nothing that a scenario can do makes AWS fail at that moment of a move")

var _ = Describe("a refactor that fails in its execution", Area("refactor"), Label("failure"), func() {
	// The value is the export's, which is known only at execution to be the wrong one.
	misreading := func(s *Run, p pair) Resource {
		name := s.Name("export")
		Create(s, sample.Exporting(beside(nil), name, "other"))
		return p.value.Holding(Fn("ImportValue", name))
	}

	Scenario("a value that turns out to differ rolls both stacks back", func(s *Run) {
		p := newPair(s)
		before := p.to.Template()
		r := propose(s, p.into(beside(Resources{"Value": misreading(s, p)})), facts.RefactorChecksValuesLate)

		r.execute("ROLLBACK_COMPLETE", facts.RefactorChecksValuesLate)

		p.expectUnmoved(s, facts.RefactorRollsBack)
		s.Expect(facts.RefactorRollsBack, p.from.Describe()).To(Have{"StackStatus": "UPDATE_ROLLBACK_COMPLETE"})
		s.Expect(facts.RefactorRollsBack, p.to.Describe()).To(Have{"StackStatus": "UPDATE_ROLLBACK_COMPLETE"})
		s.Expect(facts.RefactorRollsBack, p.to.Template()).To(Be(before))
		s.Expect(facts.RefactorRollsBack, p.value.Tags()).To(Including(markOf(p.from.Name)))
		s.Snapshot("refactor", r.describe(), Unordered("StackIds"))
		s.Snapshot("source-events", p.from.Events().Latest())
		s.Snapshot("destination-events", p.to.Events().Latest())
	})

	Scenario("a stack that a failed refactor created is rolled back", func(s *Run) {
		p, name := pair{value: witness.NewParameter(s)}, s.Name("stack")
		p.from = Create(s, p.holder())
		in := creating(reshape(becomes(p.from.Name, beside(nil)), becomes(name, Resources{"Value": misreading(s, p)})))

		propose(s, in, facts.RefactorChecksValuesLate).execute("ROLLBACK_COMPLETE", facts.RefactorChecksValuesLate)

		s.Expect(facts.RefactorChecksValuesLate, describeStack(s, name)).To(Have{"StackStatus": "ROLLBACK_COMPLETE"})
		s.Expect(facts.RefactorRollsBack, p.from.Resource("Value")).To(Have{"PhysicalResourceId": p.value.Name})
		s.Snapshot("stack", describeStack(s, name))
	})

	Scenario("a resource that has gone rolls the refactor back, and another can follow", func(s *Run) {
		p := newPair(s)
		r := propose(s, p.move())
		p.value.Remove()
		r.execute("ROLLBACK_COMPLETE", facts.RefactorExportsAndImports)
		s.Snapshot("events", p.to.Events().Latest())
		witness.PauseToReuseName(s)
		p.value.Write("kept")

		propose(s, p.move(), facts.RefactorRunsOnce).execute("EXECUTE_COMPLETE")

		s.Expect(facts.RefactorMoves, p.to.Resource("Value")).To(Have{"PhysicalResourceId": p.value.Name})
	})

	Scenario("an export that a third stack imports cannot be dropped", func(s *Run) {
		p, name := pair{value: witness.NewParameter(s)}, s.Name("export")
		p.from, p.to = Create(s, sample.Exporting(p.holder(), name, Ref("Value"))), Create(s, beside(nil))
		Create(s, Resources{"User": SSMParameter(Fn("ImportValue", name))})
		r := propose(s, p.move(), facts.RefactorChecksValuesLate)

		r.execute("ROLLBACK_COMPLETE", facts.RefactorChecksValuesLate)

		p.expectUnmoved(s, facts.RefactorRollsBack)
		s.Expect(facts.RefactorRollsBack, p.from.Outputs()).To(Have{"Shared": p.value.Name})
		s.Snapshot("refactor", r.describe(), Unordered("StackIds"))
	})

	Scenario("a stack policy that is set after planning fails the execution", func(s *Run) {
		p := newPair(s)
		r := propose(s, p.move())
		allowEverything(s, p.to)

		r.execute("EXECUTE_FAILED", facts.RefactorRunsOnce)

		p.expectUnmoved(s, facts.RefactorHasLimits)
		s.Snapshot("refactor", r.describe(), Unordered("StackIds"))
	})

	Scenario("a resource that cannot be exported never reaches the other stack", needsFaults, func(s *Run) {
		p := newPair(s)
		s.Inject(Fault{LogicalID: "Value", Action: "export"})

		propose(s, p.move()).execute("ROLLBACK_COMPLETE", facts.RefactorRollsBack)

		s.Expect(facts.RefactorExportsAndImports, p.from.Events().Latest().Of("Value")).To(InOrder(Status("EXPORT_FAILED"), Status("EXPORT_ROLLBACK_COMPLETE")))
		s.Expect(facts.RefactorExportsAndImports, p.to.Events().Of("Value")).To(Sequence())
		p.expectUnmoved(s, facts.RefactorRollsBack)
		s.Snapshot("events", p.from.Events().Latest())
	})

	Scenario("a failed rollback leaves the source stuck until it is continued", needsFaults, func(s *Run) {
		p, name := pair{value: witness.NewParameter(s)}, s.Name("stack")
		p.from = Create(s, p.holder())
		s.Inject(Fault{LogicalID: "Value", Action: "import", When: "end"})
		lift := s.Inject(Fault{LogicalID: "Value", Action: "rollback"})
		r := propose(s, creating(reshape(becomes(p.from.Name, beside(nil)), becomes(name, Resources{"Value": p.value.Holding("kept")}))))
		r.execute("ROLLBACK_FAILED", facts.RefactorRollbackCanFail)
		s.Expect(facts.RefactorRollbackCanFail, p.from.Describe()).To(Have{"StackStatus": "UPDATE_ROLLBACK_FAILED"})
		s.Expect(facts.RefactorRollbackCanFail, describeStack(s, name)).To(Have{"StackStatus": "ROLLBACK_FAILED"})
		lift()

		p.from.ContinueRollback(EndsIn("UPDATE_ROLLBACK_COMPLETE", facts.RefactorRollbackCanFail))

		s.Expect(facts.RefactorRollbackCanFail, p.value.Tags()).To(Including(markOf(p.from.Name)))
		s.Snapshot("refactor", r.describe(), Unordered("StackIds"))
		s.Snapshot("events", p.from.Events().Latest())
	})

	Scenario("a refactor shows its progress, and its stacks cannot be updated meanwhile", needsFaults, func(s *Run) {
		p := newPair(s)
		lift := s.Inject(Fault{LogicalID: "Value", Action: "import", Hang: true})
		liftRollback := s.Inject(Fault{LogicalID: "Value", Action: "rollback", Hang: true})
		s.Inject(Fault{LogicalID: "Value", Action: "import", When: "end"})
		r := propose(s, p.move())
		s.Call(r.execution())
		p.to.AwaitResource("Value", "IMPORT_IN_PROGRESS")
		r.await("ExecutionStatus", "EXECUTE_IN_PROGRESS")

		s.Snapshot("refusal", p.from.Update(beside(nil), Refused(facts.RefactorUpdatesStacks, "<any>is in UPDATE_IN_PROGRESS state and can not be updated.")))
		lift()
		r.await("ExecutionStatus", "ROLLBACK_IN_PROGRESS", facts.RefactorRollsBack)

		liftRollback()
		r.settle("ROLLBACK_COMPLETE")
	})
})
