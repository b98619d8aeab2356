package exports

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/stage"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

var _ = Describe("an export or import that cannot work", Area("exports"), Label("failure"), func() {
	missing := EndsIn("ROLLBACK_COMPLETE", facts.MissingExportRollsBack)

	Scenario("a create that imports a missing export is accepted and rolls back", func(s *Run) {
		name := s.Name("export")

		stack := Create(s, importing(name), missing)

		s.Expect(facts.MissingExportRollsBack, stack.Events().OfStack()).To(Sequence("CREATE_IN_PROGRESS",
			Status("ROLLBACK_IN_PROGRESS", "No export named "+name+" found. Rollback requested by user."), "ROLLBACK_COMPLETE"))
		s.Snapshot("events", stack.Events())
	})

	Scenario("an update that imports a missing export rolls back", func(s *Run) {
		name, reader := s.Name("export"), witness.NewParameter(s)
		stack := Create(s, Resources{"Reader": reader.Holding("own")})

		stack.Update(Resources{"Reader": reader.Holding(Fn("ImportValue", name))}, EndsIn("UPDATE_ROLLBACK_COMPLETE", facts.FailedUpdateRollsBack))

		s.Expect(facts.MissingExportRollsBack, stack.Events()).To(Including(Have{"ResourceStatusReason": "No export named " + name + " found<any>"}))
		s.Expect(facts.RollbackRestoresStack, reader.Read()).To(Be("own"))
		s.Snapshot("events", stack.Events().Latest())
	})

	Scenario("a change set for a missing export is available, with a warning", func(s *Run) {
		name := s.Name("export")
		change := Plan(s, Resources{"Reader": witness.NewParameter(s).Holding(Fn("ImportValue", name))},
			EndsIn("CREATE_COMPLETE", facts.ChangeSetAllowsMissingExport))

		detailed := change.Describe(With("IncludePropertyValues", true))
		s.Expect(facts.ChangeSetAllowsMissingExport, detailed).To(Have{"ExecutionStatus": "AVAILABLE",
			"StatusReason": "[WARN] --include-property-values option can return incomplete ChangeSet data because: " +
				"ChangeSet creation failed for resource [Reader] because: No export named " + name})
		s.Snapshot("change-set", detailed)

		change.Execute(missing)
	})

	Scenario("a stack that rolled back exports nothing", func(s *Run) {
		name := s.Name("export")
		stage.StackIn(s, "ROLLBACK_COMPLETE", sample.Exported(name, "shared"))

		s.Expect(facts.RollbackDeletesWhatWasMade, listed(s, name)).To(Be(Absent))
		s.Snapshot("events", Create(s, importing(name), missing).Events())
	})

	Scenario("a second exporter of a name rolls back and the first keeps it", func(s *Run) {
		name := s.Name("export")
		first := Create(s, exporting(name, "first"))

		second := Create(s, exporting(name, "second"), EndsIn("ROLLBACK_COMPLETE", facts.DuplicateExportRollsBack))

		s.Expect(facts.DuplicateExportRollsBack, second.Events().OfStack()).To(Including(Status("ROLLBACK_IN_PROGRESS",
			"Export with name "+name+" is already exported by stack "+first.Name+". Rollback requested by user.")))
		s.Snapshot("events", second.Events().OfStack())

		second.Delete()
		s.Expect(facts.ExportRules, listed(s, name)).To(Have{"Value": "first", "ExportingStackId": first.ID})
	})

	Scenario("an update cannot take a name that another stack exports", func(s *Run) {
		taken, own := s.Name("export"), s.Name("export")
		first, second := Create(s, exporting(taken, "first")), Create(s, exporting(own, "second"))

		sample.TryUpdate(s, second, exporting(taken, "second"))

		s.Expect(facts.DuplicateExportRollsUpdateBack, second.Describe()).To(Have{"StackStatus": "UPDATE_ROLLBACK_COMPLETE"})
		s.Expect(facts.ExportRules, listed(s, taken)).To(Have{"ExportingStackId": first.ID})
		s.Expect(facts.RollbackRestoresStack, listed(s, own)).To(Have{"ExportingStackId": second.ID})
		s.Snapshot("events", second.Events().Latest())
	})

	Scenario("a rolled-back update leaves the export's value as it was", func(s *Run) {
		name := s.Name("export")
		stage.StackIn(s, "UPDATE_ROLLBACK_COMPLETE", sample.Exported(name, GetAtt("Value", "Value")))

		s.Expect(facts.RollbackRestoresStack, listed(s, name)).To(Have{"Value": "old"})
		s.Snapshot("export", listed(s, name))
	})

	Scenario("a child that had finished gets its old export back when its parent rolls back", func(s *Run) {
		old, fresh := s.Name("export"), s.Name("export")
		parent := Create(s, Resources{"Child": Nested(s, exporting(old, "old"))})
		next := sample.Exporting(Resources{"Handle": Handle(), "Added": Handle()}, fresh, "new")

		parent.Update(Resources{"Child": Nested(s, next), "Bad": sample.FailingParameter(s).After("Child")},
			EndsIn("UPDATE_ROLLBACK_COMPLETE", facts.FailedUpdateRollsBack))

		s.Expect(facts.RollbackRestoresStack, parent.Child("Child").Outputs()).To(Be(Map{"Shared": "old"}))
		s.Expect(facts.RollbackRestoresStack, listed(s, old)).To(Have{"Value": "old"})
		s.Expect(facts.RollbackRestoresStack, listed(s, fresh)).To(Be(Absent))
		s.Snapshot("export", listed(s, old))
	})

	Scenario("an export's name cannot depend on a resource", func(s *Run) {
		stack := Create(s, exporting(Ref("Handle"), "shared"), Refused(facts.ExportRules, Any))

		sample.ExpectMention(s, stack.Reply, "Export")
		s.Snapshot("refusal", stack.Reply)

		Create(s, exporting(Ref("AWS::StackName"), "shared"), EndsIn("CREATE_COMPLETE", facts.ExportRules))
	})

	Scenario("an import's name cannot depend on a resource", func(s *Run) {
		withSource := func(name any) Resources {
			template := importing(name)
			template["Source"] = SSMParameter("v")
			return template
		}

		stack := Create(s, withSource(GetAtt("Source", "Value")), Refused(facts.ExportRules, Any))

		sample.ExpectMention(s, stack.Reply, "Fn::ImportValue")
		s.Snapshot("refusal", stack.Reply)

		name := s.Name("export")
		Create(s, exporting(name, "shared"))
		Create(s, withSource(name), EndsIn("CREATE_COMPLETE", facts.ExportsCanBeImported))
	})
})
