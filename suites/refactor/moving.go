package refactor

import (
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
	"github.com/aws/aws-sdk-go-v2/service/ssm"
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

var _ = Describe("a refactor that succeeds", Area("refactor"), func() {
	Scenario("a resource moves to another stack without being touched", func(s *Run) {
		p := newPair(s)
		r := propose(s, p.move())

		r.execute("EXECUTE_COMPLETE", facts.RefactorIsPlannedFirst)

		s.Expect(facts.RefactorMoves, p.from.Resources()).To(Have{"Value": Absent})
		s.Expect(facts.RefactorMoves, p.to.Resources()).To(Have{"Value.PhysicalResourceId": p.value.Name})
		s.Expect(facts.RefactorMoves, p.value.Read()).To(Be("kept"))
		s.Expect(facts.RefactorMoves, p.to.Template()).To(Be(Any + p.value.Name + Any))
		s.Snapshot("refactor", r.describe(), Unordered("StackIds"))
		s.Snapshot("destination", p.to.Describe())
	})

	Scenario("one stack exports the resource and the other imports it", func(s *Run) {
		p := newPair(s)

		propose(s, p.move()).execute("EXECUTE_COMPLETE")

		left, arrived := p.from.Events().Latest(), p.to.Events().Latest()
		s.Expect(facts.RefactorUpdatesStacks, arrived).To(InOrder(Event(p.to.Name, "UPDATE_IN_PROGRESS"), Event("Value", "IMPORT_COMPLETE")))
		s.Expect(facts.RefactorExportsAndImports, left.Of("Value")).To(InOrder(Status("EXPORT_IN_PROGRESS"), Status("EXPORT_COMPLETE")))
		s.Snapshot("source-events", left)
		s.Snapshot("destination-events", arrived)
	})

	Scenario("a mapping renames a resource within its stack", Label("cdk"), func(s *Run) {
		value := witness.NewParameter(s)
		stack := Create(s, Resources{"Old": value.Holding("kept"), "Reader": SSMParameter(Ref("Old"))})
		renamed := Resources{"New": value.Holding("kept"), "Reader": SSMParameter(Ref("New"))}

		propose(s, mapped(reshape(becomes(stack.Name, renamed)), stack.Name+".Old", stack.Name+".New")).execute("EXECUTE_COMPLETE", facts.RefactorMoves)

		s.Expect(facts.RefactorMoves, stack.Resources()).To(Have{"Old": Absent, "New.PhysicalResourceId": value.Name})
		s.Snapshot("events", stack.Events().Latest())
	})

	Scenario("two resources swap stacks under one logical id", func(s *Run) {
		p, other := pair{value: witness.NewParameter(s)}, witness.NewParameter(s)
		otherHolder := beside(Resources{"Value": other.Holding("other")})
		p.from, p.to = Create(s, p.holder()), Create(s, otherHolder)
		here, there := p.from.Name+".Value", p.to.Name+".Value"

		swap := reshape(becomes(p.from.Name, otherHolder), becomes(p.to.Name, p.holder()))
		propose(s, mapped(mapped(swap, here, there), there, here), facts.RefactorNeedsMappings).execute("EXECUTE_COMPLETE")

		s.Expect(facts.RefactorMoves, p.from.Resource("Value")).To(Have{"PhysicalResourceId": other.Name})
		s.Expect(facts.RefactorMoves, p.to.Resource("Value")).To(Have{"PhysicalResourceId": p.value.Name})
		s.Snapshot("events", p.to.Events().Latest())
	})

	Scenario("a generated name survives a move and the next update", func(s *Run) {
		unnamed := beside(Resources{"Value": SSMParameter("kept")})
		p := pair{from: Create(s, unnamed), to: Create(s, beside(nil))}
		name := p.from.PhysicalID("Value")
		propose(s, p.into(unnamed)).execute("EXECUTE_COMPLETE")

		p.to.Update(beside(Resources{"Value": SSMParameter("changed")}))

		s.Expect(facts.RefactorMoves, s.Call(&ssm.GetParameterInput{Name: &name})).To(Have{"Parameter.Value": "changed"})
		s.Snapshot("events", p.to.Events().Latest())
	})

	Scenario("a moved resource is deleted with its new stack and not with its old one", func(s *Run) {
		p := newPair(s)
		propose(s, p.move()).execute("EXECUTE_COMPLETE")

		p.from.Delete()
		s.Expect(facts.RefactorMoves, p.value.Read()).To(Be("kept"))
		p.to.Delete()

		s.Expect(facts.RefactorMoves, p.value.Read()).To(Be(Absent))
		s.Snapshot("events", p.to.Events().Latest())
	})

	Scenario("a moved resource exchanges one stack's tags for the other's", func(s *Run) {
		p := pair{value: witness.NewParameter(s)}
		p.from, p.to = Create(s, p.holder(), Tag("old", "yes")), Create(s, beside(nil), Tag("new", "yes"))

		propose(s, p.move()).execute("EXECUTE_COMPLETE")

		s.Expect(facts.RefactorSwapsTags, p.value.Tags()).To(Including(Have{"Key": "new"}, markOf(p.to.Name)), Excluding(Have{"Key": "old"}))
		s.Snapshot("tags", p.value.Tags(), Unordered("$"))
	})

	Scenario("a reference becomes an import of an export that the refactor adds", func(s *Run) {
		p, name := pair{value: witness.NewParameter(s)}, s.Name("export")
		p.from = Create(s, Resources{"Value": p.value.Holding("kept"), "Reader": SSMParameter(Ref("Value"))})
		p.to = Create(s, beside(nil))

		propose(s, reshape(
			becomes(p.to.Name, beside(Resources{"Reader": SSMParameter(Fn("ImportValue", name))})),
			becomes(p.from.Name, sample.Exporting(Resources{"Value": p.value.Holding("kept")}, name, Ref("Value"))),
		)).execute("EXECUTE_COMPLETE", facts.RefactorFollowsExports)

		s.Expect(facts.RefactorFollowsExports, s.Call(&cloudformation.ListImportsInput{ExportName: &name})).To(Have{"Imports": []string{p.to.Name}})
		s.Expect(facts.RefactorFollowsExports, p.from.Outputs()).To(Have{"Shared": p.value.Name})
		s.Snapshot("source", p.from.Describe())
	})

	Scenario("parameters keep their values through a refactor", func(s *Run) {
		p := pair{value: witness.NewParameter(s)}
		reading := func(resources Resources) Sections {
			resources["Reader"] = SSMParameter(Ref("Input"))
			return Sections{"Parameters": Map{"Input": Map{"Type": "String", "Default": "default"}}, "Resources": resources}
		}
		p.from, p.to = Create(s, p.holder()), Create(s, reading(beside(nil)), Param("Input", "given"))

		propose(s, p.into(reading(p.holder()))).execute("EXECUTE_COMPLETE")

		s.Expect(facts.RefactorOnlyReorganises, p.to.Parameters()).To(Have{"Input": "given"})
		s.Snapshot("destination", p.to.Describe())
	})

	Scenario("a resource moves between nested stacks", func(s *Run) {
		p := pair{value: witness.NewParameter(s)}
		parent := Create(s, Resources{"From": Nested(s, p.holder()), "To": Nested(s, beside(nil))})
		p.from, p.to = parent.Child("From"), parent.Child("To")

		propose(s, p.move()).execute("EXECUTE_COMPLETE", facts.RefactorMoves)

		s.Expect(facts.RefactorMoves, p.to.Resource("Value")).To(Have{"PhysicalResourceId": p.value.Name})
		s.Snapshot("destination-events", p.to.Events().Latest())
		s.Snapshot("parent", parent.Describe())
	})

	Scenario("a nested stack moves to another parent", func(s *Run) {
		holder := beside(Resources{"Child": Nested(s, beside(nil))})
		p := pair{from: Create(s, holder), to: Create(s, beside(nil))}

		propose(s, p.into(holder), facts.RefactorMovesNestedStacks).execute("EXECUTE_COMPLETE", facts.RefactorMovesNestedStacks)
		p.from.Delete()

		s.Expect(facts.RefactorMovesNestedStacks, p.to.Child("Child").Describe()).To(Have{
			"StackName": p.from.Name + "-Child-" + Any, "ParentId": p.to.ID, "RootId": p.to.ID, "DeletionTime": Absent,
		})
		s.Snapshot("events", p.to.Events().Latest())
	})

	Scenario("a stack is split into new stacks by one refactor", func(s *Run) {
		first, second := witness.NewParameter(s).Holding("first"), witness.NewParameter(s).Holding("second")
		source, left, right := Create(s, beside(Resources{"First": first, "Second": second})), s.Name("stack"), s.Name("stack")
		r := propose(s, creating(reshape(
			becomes(source.Name, beside(nil)), becomes(left, Resources{"First": first}), becomes(right, Resources{"Second": second}),
		)), facts.RefactorCreatesStacks)
		created := Have{"Action": "CREATE", "Entity": "STACK"}
		s.Expect(facts.RefactorCreatesStacks, r.actions()).To(InAnyOrder(created, created, Have{"Action": "MOVE"}, Have{"Action": "MOVE"}))

		r.execute("EXECUTE_COMPLETE")

		s.Expect(facts.RefactorCreatesStacks, describeStack(s, left)).To(Have{"StackStatus": "CREATE_COMPLETE"})
		s.Expect(facts.RefactorCreatesStacks, source.Resources()).To(Have{"First": Absent, "Second": Absent})
		s.Snapshot("stack", describeStack(s, left))
		s.Snapshot("resource", resourceOf(s, right, "Second"))
	})

	Scenario("a template for a refactor may come from S3", func(s *Run) {
		p := newPair(s)
		in := p.move()
		in.StackDefinitions[1] = types.StackDefinition{StackName: &p.to.ID, TemplateURL: new(string(Upload(s, p.holder())))}

		propose(s, in).execute("EXECUTE_COMPLETE", facts.RefactorMoves)

		s.Snapshot("resources", p.to.Resources())
	})
})
