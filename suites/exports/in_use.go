package exports

import (
	. "github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/stage"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

func deleteCanceled(name string, importer *Stack) string {
	return "Delete canceled. Cannot delete export " + name + " as it is in use by " + importer.Name + "."
}

var _ = Describe("an export that is in use", Area("exports"), Label("failure"), func() {
	pinned := EndsIn("UPDATE_ROLLBACK_COMPLETE", facts.ImportsPinExport)

	for _, c := range []struct {
		status string
		fact   Fact
	}{
		{"CREATE_COMPLETE", facts.ExportInUseCancelsDelete},
		{"UPDATE_COMPLETE", facts.ExportInUseCancelsDelete},
		{"UPDATE_FAILED", facts.CancelledDeleteRestoresAnyStatus},
		{"UPDATE_ROLLBACK_COMPLETE", facts.CancelledDeleteRestoresAnyStatus},
		{"UPDATE_ROLLBACK_FAILED", facts.CancelledDeleteRestoresAnyStatus},
	} {
		Scenario("deleting an exporter in "+c.status+" is cancelled and it gets that status back", func(s *Run) {
			name := s.Name("export")
			exporter := stage.StackIn(s, c.status, sample.Exported(name, "shared"))
			importer := Create(s, importing(name))

			exporter.Delete(EndsIn("", c.fact))

			events := exporter.Events().Latest()
			s.Expect(c.fact, exporter.Describe()).To(Have{"StackStatus": c.status})
			s.Expect(c.fact, events).To(Sequence("DELETE_IN_PROGRESS", c.status))
			s.Expect(facts.DeleteCanceledWording, events).To(Including(Status(c.status, deleteCanceled(name, importer))))
			s.Expect(facts.ImportsPinExport, listed(s, name)).To(Have{"Value": "shared"})
			s.Snapshot("events", events)
		})
	}

	Scenario("an update that removes an imported export rolls back with no resource failing", func(s *Run) {
		name := s.Name("export")
		exporter, importer := Create(s, exporting(name, "shared")), Create(s, importing(name))

		exporter.Update(Resources{"Handle": Handle()}, pinned)

		events := exporter.Events().Latest()
		s.Expect(facts.ExportInUseCannotBeRemoved, events).To(Sequence("UPDATE_IN_PROGRESS",
			"UPDATE_ROLLBACK_IN_PROGRESS", "UPDATE_ROLLBACK_COMPLETE_CLEANUP_IN_PROGRESS", Status("UPDATE_ROLLBACK_COMPLETE", Absent)))
		s.Expect(facts.DeleteCanceledWording, events).To(Including(Status("UPDATE_ROLLBACK_IN_PROGRESS", deleteCanceled(name, importer))))
		s.Expect(facts.ImportsPinExport, listed(s, name)).To(Have{"Value": "shared"})
		s.Snapshot("events", events)
	})

	Scenario("an update that changes an imported value rolls back and names every importer", func(s *Run) {
		name := s.Name("export")
		exporter := Create(s, exporting(name, "old"))
		one, two, three := Create(s, importing(name)), Create(s, importing(name)), Create(s, importing(name))

		exporter.Update(exporting(name, "new"), pinned)

		s.Expect(facts.ExportInUseCannotChange, exporter.Events().Latest().At("1.ResourceStatusReason")).To(
			Be("Update canceled. Cannot update export "+name+" as it is in use by <any>, <any> and <any>."),
			gomega.ContainSubstring(one.Name), gomega.ContainSubstring(two.Name), gomega.ContainSubstring(three.Name))
		s.Expect(facts.ImportsPinExport, listed(s, name)).To(Have{"Value": "old"})
		s.Snapshot("stack", exporter.Describe())
	})

	Scenario("a replacement that would change the export is undone", func(s *Run) {
		name, old, fresh := s.Name("export"), witness.NewParameter(s), witness.NewParameter(s)
		exporter := Create(s, sample.Exporting(Resources{"Value": old.Holding("old")}, name, Ref("Value")))
		importer := Create(s, importing(name))

		exporter.Update(sample.Exporting(Resources{"Value": fresh.Holding("new")}, name, Ref("Value")), pinned)

		s.Expect(facts.ExportInUseCannotChange, exporter.Events()).To(Including(Status("UPDATE_ROLLBACK_IN_PROGRESS",
			"Update canceled. Cannot update export "+name+" as it is in use by "+importer.Name+".")))
		s.Expect(facts.ImportsPinExport, listed(s, name)).To(Have{"Value": old.Name})
		s.Expect(facts.RollbackRestoresStack, old.Read()).To(Be("old"))
		s.Expect(facts.RollbackRestoresStack, fresh.Read()).To(Be(Absent))
		s.Snapshot("events", exporter.Events().Latest())
	})

	Scenario("an update that keeps an imported value may change anything else", func(s *Run) {
		name := s.Name("export")
		exporter := stage.StackIn(s, "CREATE_COMPLETE", sample.Exported(name, Ref("Value")))
		Create(s, importing(name))

		exporter.Update(exporter.Declaring("new", Resources{"Added": Handle()}), EndsIn("UPDATE_COMPLETE", facts.ImportsPinExport))

		s.Expect(facts.ExportsCanBeImported, listed(s, name)).To(Have{"Value": exporter.Value.Name})
		s.Snapshot("export", listed(s, name))
	})

	Scenario("the export is free only when its last importer lets go", func(s *Run) {
		name := s.Name("export")
		exporter, first, last := Create(s, exporting(name, "old")), Create(s, importing(name)), Create(s, importing(name))
		first.Delete()
		exporter.Update(exporting(name, "new"), pinned)

		last.Update(Resources{"Reader": SSMParameter("v")})
		exporter.Update(exporting(name, "new"), EndsIn("UPDATE_COMPLETE", facts.ImportsPinExport))

		s.Expect(facts.ImportsPinExport, listed(s, name)).To(Have{"Value": "new"})
		s.Snapshot("events", exporter.Events().OfStack())
	})

	Scenario("an import that a failed update dropped still holds", func(s *Run) {
		name := s.Name("export")
		exporter, importer := Create(s, exporting(name, "shared")), Create(s, importing(name))
		importer.Update(Resources{"Reader": SSMParameter("v"), "Bad": sample.FailingParameter(s).After("Reader")}, EndsIn("UPDATE_ROLLBACK_COMPLETE"))

		exporter.Delete(EndsIn("CREATE_COMPLETE", facts.ImportsPinExport))

		s.Expect(facts.ImportersAreListed, importers(s, name)).To(InAnyOrder(importer.Name))
		s.Snapshot("stack", exporter.Describe())
	})

	Scenario("an import that a failed update added does not hold", func(s *Run) {
		name := s.Name("export")
		exporter, other := Create(s, exporting(name, "shared")), Create(s, Resources{"Reader": SSMParameter("v")})
		other.Update(Resources{"Reader": importing(name)["Reader"], "Bad": sample.FailingParameter(s).After("Reader")}, EndsIn("UPDATE_ROLLBACK_COMPLETE"))

		exporter.Delete(EndsIn("DELETE_COMPLETE", facts.RollbackRestoresStack))

		s.Snapshot("events", exporter.Events().Latest())
	})

	Scenario("a child's imported export keeps its parent from being deleted", func(s *Run) {
		name := s.Name("export")
		parent := Create(s, Resources{"Child": Nested(s, exporting(name, "shared"))})
		Create(s, importing(name))

		parent.Delete(EndsIn(""))

		s.Expect(facts.ImportsPinExport, parent.Describe()).To(Have{"StackStatus": OneOf("DELETE_FAILED", "CREATE_COMPLETE")})
		s.Expect(facts.ImportsPinExport, listed(s, name)).To(Have{"Value": "shared"})
		s.Snapshot("child-events", parent.Child("Child").Events().OfStack())
	})
})
