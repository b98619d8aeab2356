package stacksets

import (
	. "github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

var _ = Describe("reading a stack set", Area("stacksets"), func() {
	Scenario("a new set is active and names the default roles", Label("terraform"), func(s *Run) {
		st := emptySet(s, body(idle()), Map{"Description": "Nothing yet"})

		s.Expect(facts.NewSetIsActive, st.describe()).To(Have{
			"StackSetId": st.name + ":" + Any, "Status": "ACTIVE", "Description": "Nothing yet", "PermissionModel": OneOf(Absent, "SELF_MANAGED"),
			"StackSetARN":           sample.ARN(s, "cloudformation", "stackset/"+st.id),
			"AdministrationRoleARN": sample.RoleARN(s, "AWSCloudFormationStackSetAdministrationRole"),
			"ExecutionRoleName":     "AWSCloudFormationStackSetExecutionRole",
		})
		snapshot(s, "set", st.describe())
	})

	Scenario("a set shows defaults and masks NoEcho parameters", Label("terraform"), func(s *Run) {
		st := emptySet(s, Map{"Parameters": parameters("Hidden", "not shown")}, body(sample.Idle(Sections{
			"Parameters": Map{"Usual": Map{"Type": "String", "Default": "first"}, "Hidden": Map{"Type": "String", "NoEcho": true}},
		})))

		s.Expect(facts.SetShowsEveryParameter, st.describe().At("Parameters")).To(InAnyOrder(
			Have{"ParameterKey": "Usual", "ParameterValue": "first"}, Have{"ParameterKey": "Hidden", "ParameterValue": "****"}))
		snapshot(s, "set", st.describe(), Unordered("Parameters"))
	})

	Scenario("a set's template can come from S3, and has a summary", func(s *Run) {
		st := emptySet(s, Map{"TemplateURL": Upload(s, holding(witness.NewParameter(s)))})

		summary := s.Call(st.request("GetTemplateSummary"), facts.SetHasATemplateSummary)

		s.Expect(facts.SetHasATemplateSummary, summary).To(Have{"Parameters.#.ParameterKey": []string{"Input"}, "ResourceTypes": []string{"AWS::SSM::Parameter"}})
		snapshot(s, "summary", summary)
	})

	Scenario("a deleted set answers to its id, is listed as deleted, and frees its name", func(s *Run) {
		st := emptySet(s, body(idle()))
		listed := func(status string) Value {
			return s.Pages(request("ListStackSets", Map{"Status": status})).At(`Summaries.#(StackSetId=="` + st.id + `")`)
		}
		snapshot(s, "active", listed("ACTIVE"))

		s.Call(st.request("DeleteStackSet"))

		s.Refused(facts.MissingStackSet, st.request("DescribeStackSet"), "StackSetNotFoundException", Any)
		byID := s.Call(request("DescribeStackSet", Map{"StackSetName": st.id}), facts.DeletedSetAnswersToItsID)
		s.Expect(facts.DeletedSetAnswersToItsID, byID).To(Have{"StackSet.Status": "DELETED"})
		s.Expect(facts.DeletedSetAnswersToItsID, listed("DELETED")).To(Have{"Status": "DELETED"})
		s.Expect(facts.DeletedSetAnswersToItsID, listed("ACTIVE")).To(Be(Absent))
		s.Call(st.request("CreateStackSet", body(idle())), facts.SetNameIsUnique)
	})

	Scenario("instances and results can be filtered", func(s *Run) {
		st, other := newSet(s, onlyAtHome(s, witness.NewParameter(s).Rejected())), sample.OtherRegion(s)
		add := st.add(homeFirst(s), homeFirstAnd(s, Map{"FailureToleranceCount": 1})).succeeds(facts.ToleratedFailureSucceeds)
		letListingsCatchUp(s)
		filter := func(name, value string) Map { return Map{"Filters": []Map{{"Name": name, "Values": value}}} }
		expectIn := func(list Value, regions ...any) {
			s.Expect(facts.SetListingsPageAndFilter, list.At("#.Region")).To(InAnyOrder(regions...))
		}

		expectIn(st.instances(Map{"StackInstanceRegion": other}), other)
		expectIn(st.instances(Map{"StackInstanceAccount": s.Account()}), s.Region(), other)
		expectIn(st.instances(filter("DETAILED_STATUS", "FAILED")), s.Region())
		expectIn(st.instances(filter("LAST_OPERATION_ID", add.id)), s.Region(), other)
		expectIn(add.results(filter("OPERATION_RESULT_STATUS", "FAILED")), s.Region())
		snapshot(s, "succeeded", st.instances(filter("DETAILED_STATUS", "SUCCEEDED")))
	})

	Scenario("instances and operations come in pages of the size asked for", func(s *Run) {
		st, one := deployedSet(s, idle()), Map{"MaxResults": 1}
		st.add(away(s)).succeeds(facts.InstanceIsAStack)
		letListingsCatchUp(s)

		for _, listing := range []string{"ListStackInstances", "ListStackSetOperations"} {
			first := s.Call(st.request(listing, one))
			s.Expect(facts.SetListingsPageAndFilter, first).To(Have{"Summaries": gomega.HaveLen(1), "NextToken": Any})
			s.Expect(facts.SetListingsPageAndFilter, s.Pages(st.request(listing, one))).To(Have{"Summaries": gomega.HaveLen(2)})
		}
		snapshot(s, "operations", s.Pages(st.request("ListStackSetOperations")))
	})
})
