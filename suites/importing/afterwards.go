package importing

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

func imported(s *Run, deletionPolicy string) site {
	at := newSite(s)
	at.planImport(at.declaring(policy(deletionPolicy, at.value.Holding("kept")))).Execute(EndsIn("IMPORT_COMPLETE", facts.ImportNeedsDeletionPolicy))
	return at
}

var _ = Describe("after an import", Area("import"), func() {
	Scenario("an update changes an imported resource in place", func(s *Run) {
		at := imported(s, "Retain")

		at.Update(at.declaring(retained(at.value.Holding("changed"))))

		s.Expect(facts.ImportAdopts, at.value.Read()).To(Be("changed"))
		s.Snapshot("events", at.Events().Latest())
	})

	Scenario("the template of an import is no update", func(s *Run) {
		at := imported(s, "Retain")

		s.Snapshot("refusal", at.Update(at.template(), Refused(facts.ImportAdopts, "No updates are to be performed.")))
	})

	Scenario("a failed update returns an imported resource to its imported state", Label("failure"), func(s *Run) {
		at := imported(s, "RetainExceptOnCreate")
		template := at.declaring(policy("RetainExceptOnCreate", at.value.Holding("changed")))
		template["Bad"] = witness.NewParameter(s).Rejected().After("Value")

		at.Update(template, EndsIn("UPDATE_ROLLBACK_COMPLETE"))

		s.Expect(facts.ImportAdopts, at.value.Read()).To(Be("kept"))
		s.Expect(facts.ImportAdopts, at.Resource("Value")).To(Status("UPDATE_COMPLETE"))
		s.Snapshot("events", at.Events().Latest().Of("Value"))
	})

	Scenario("a replacement deletes the resource that was imported", func(s *Run) {
		at, next := imported(s, "Retain"), witness.NewParameter(s)

		at.Update(at.declaring(next.Holding("kept")))

		s.Expect(facts.ImportAdopts, at.value.Read()).To(Be(Absent))
		s.Snapshot("events", at.Events().Latest().Of("Value"))
	})

	Scenario("deleting the stack deletes an imported resource whose policy is Delete", func(s *Run) {
		at := imported(s, "Delete")

		at.Delete()

		s.Expect(facts.ImportAdopts, at.value.Read()).To(Be(Absent))
		s.Snapshot("events", at.Events().Latest())
	})

	Scenario("a resource moves to another stack by being retained and imported", func(s *Run) {
		at := imported(s, "Retain")
		at.Update(Resources{"Own": SSMParameter("own")})
		s.Expect(facts.ImportIsRevertedByRetaining, at.value.Read()).To(Be("kept"))
		other := site{Create(s, Resources{"Own": SSMParameter("own")}), at.value}

		other.planImport(other.template()).Execute(EndsIn("IMPORT_COMPLETE", facts.ImportIsRevertedByRetaining))

		s.Snapshot("tags", at.value.Tags(), Unordered("$"))
	})

	Scenario("a stack imports after an update, a rolled-back update and an import", func(s *Run) {
		stack, template := Create(s, Resources{"Own": SSMParameter("old")}), Resources{"Own": SSMParameter("own")}
		importOne := func(logicalID string) {
			value := witness.StandaloneParameter(s, "kept")
			template[logicalID] = retained(value.Holding("kept"))
			stack.Plan(template, importOf(parameterAs(logicalID, value))...).Execute(EndsIn("IMPORT_COMPLETE", facts.ImportStatusesAllow))
		}

		stack.Update(template)
		importOne("First")
		template["Bad"] = witness.NewParameter(s).Rejected()
		stack.Update(template, EndsIn("UPDATE_ROLLBACK_COMPLETE"))
		delete(template, "Bad")
		importOne("Second")
		importOne("Third")

		s.Snapshot("events", stack.Events().OfStack())
	})

	for _, c := range []struct {
		status  string
		markers []any
		execute func(s *Run, at site, change *ChangeSet)
	}{
		{"IMPORT_COMPLETE", nil, func(_ *Run, _ site, change *ChangeSet) { change.Execute() }},
		{"IMPORT_ROLLBACK_COMPLETE", nil, func(_ *Run, at site, change *ChangeSet) { failImport(at, change) }},
		{"IMPORT_ROLLBACK_FAILED", []any{needsFailedRollback}, func(s *Run, _ site, change *ChangeSet) { failRollback(s, change) }},
	} {
		Scenario("a delete that an export blocks returns to "+c.status, append(c.markers, func(s *Run) {
			name := s.Name("export")
			at := site{Create(s, sample.Exporting(Resources{"Own": SSMParameter("own")}, name, "shared")), witness.StandaloneParameter(s, "kept")}
			Create(s, Resources{"User": SSMParameter(Fn("ImportValue", name))})
			c.execute(s, at, at.planImport(sample.Exporting(at.template(), name, "shared")))

			at.Delete(EndsIn(c.status, facts.ImportStatusesAllow))

			s.Snapshot("events", at.Events().Latest())
		})...)
	}
})
