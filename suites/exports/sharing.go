package exports

import (
	"fmt"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

// exporting gives a template that exports a value.
func exporting(name, value any) Sections {
	return sample.Exporting(Resources{"Handle": Handle()}, name, value)
}

// importing gives a template with a resource that imports a value.
func importing(name any) Resources {
	return Resources{"Reader": SSMParameter(Fn("ImportValue", name))}
}

// listed gives an export's entry in ListExports, which also has the account's others.
func listed(s *Run, name string) Value {
	return s.Pages(&cloudformation.ListExportsInput{}).At(fmt.Sprintf("Exports.#(Name==%q)", name))
}

func importers(s *Run, name string) Value {
	return s.Pages(&cloudformation.ListImportsInput{ExportName: &name}, facts.ImportersAreListed).At("Imports")
}

var _ = Describe("an export", Area("exports"), func() {
	Scenario("an export is listed, imported, and gone with its stack", func(s *Run) {
		name, reader := s.Name("export"), witness.NewParameter(s)
		exporter := Create(s, exporting(name, "shared"))
		importer := Create(s, Resources{"Reader": reader.Holding(Fn("ImportValue", name))})

		s.Expect(facts.ExportsCanBeImported, listed(s, name)).To(Have{"Value": "shared", "ExportingStackId": exporter.ID})
		s.Expect(facts.ExportsCanBeImported, reader.Read()).To(Be("shared"))
		s.Snapshot("export", listed(s, name))

		importer.Delete()
		exporter.Delete(EndsIn("DELETE_COMPLETE", facts.ImportsPinExport))
		s.Expect(facts.ExportsCanBeImported, listed(s, name)).To(Be(Absent))
	})

	Scenario("ListImports names each importer once, until it stops importing", func(s *Run) {
		name := s.Name("export")
		Create(s, exporting(name, "shared"))
		once := Create(s, importing(name))
		twice := Create(s, Resources{"One": importing(name)["Reader"], "Two": importing(name)["Reader"]})
		s.Expect(facts.ImportersAreListed, importers(s, name)).To(InAnyOrder(once.Name, twice.Name))

		once.Update(Resources{"Reader": SSMParameter("v")})

		s.Expect(facts.ImportersAreListed, importers(s, name)).To(InAnyOrder(twice.Name))
		s.Snapshot("importers", importers(s, name))
	})

	Scenario("an export that no one imports follows a replacement", func(s *Run) {
		name, old, fresh := s.Name("export"), witness.NewParameter(s), witness.NewParameter(s)
		exporter := Create(s, sample.Exporting(Resources{"Value": old.Holding("v")}, name, Ref("Value")))

		exporter.Update(sample.Exporting(Resources{"Value": fresh.Holding("v")}, name, Ref("Value")))

		s.Expect(facts.ExportsCanBeImported, listed(s, name)).To(Have{"Value": fresh.Name})
		s.Snapshot("export", listed(s, name))
	})

	Scenario("renaming an export frees the old name for another stack", func(s *Run) {
		old, fresh := s.Name("export"), s.Name("export")
		first := Create(s, exporting(old, "first"))
		first.Update(exporting(fresh, "first"))

		second := Create(s, exporting(old, "second"), EndsIn("CREATE_COMPLETE", facts.ExportRules))

		s.Expect(facts.ExportsCanBeImported, listed(s, old)).To(Have{"Value": "second", "ExportingStackId": second.ID})
		s.Expect(facts.ExportsCanBeImported, listed(s, fresh)).To(Have{"Value": "first", "ExportingStackId": first.ID})
		s.Snapshot("stack", first.Describe())
	})

	Scenario("a child's export is open to any stack", func(s *Run) {
		name, reader := s.Name("export"), witness.NewParameter(s)
		parent := Create(s, Resources{"Child": Nested(s, exporting(name, "shared"))})

		Create(s, Resources{"Reader": reader.Holding(Fn("ImportValue", name))})

		s.Expect(facts.ExportsCanBeImported, listed(s, name)).To(Have{"ExportingStackId": parent.Child("Child").ID})
		s.Expect(facts.ExportsCanBeImported, reader.Read()).To(Be("shared"))
		s.Snapshot("export", listed(s, name))
	})
})
