package triage

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

func wrong(operation, path, want, got string) result.Difference {
	return result.Difference{
		Step: operation, Operation: "cloudformation." + operation, Call: 2, Path: path,
		Kind: result.WrongValue, Want: result.JSON(want), Got: result.JSON(got),
	}
}

func refused(call int, message string) result.Difference {
	return result.Difference{
		Step: fmt.Sprint("call ", call), Operation: "cloudformation.CreateStack", Call: call, Kind: result.UnexpectedError, Stopped: true,
		Got: result.JSON(map[string]any{"Error": map[string]any{"Code": "ValidationError", "Message": message}}),
	}
}

func scenario(name string, differences ...result.Difference) result.Scenario {
	return result.Scenario{Name: name, Outcome: result.Observe(differences), Differences: differences}
}

func runOf(scenarios ...result.Scenario) *result.Run { return &result.Run{Scenarios: scenarios} }

func TestPathsLoseTheirIndexesAndIDs(t *testing.T) {
	for _, c := range []struct{ operation, path, want string }{
		{"DescribeChangeSet", "Changes.12.ResourceChange.Details.0.Evaluation", "Changes.*.ResourceChange.Details.*.Evaluation"},
		{"DescribeChangeSet", "Changes.0.ResourceChange.AfterContext.Properties.Name", "Changes.*.ResourceChange.AfterContext"},
		{"DescribeStacks", `Stacks.0.Outputs.#(OutputKey=="a.b").OutputValue`, "Stacks.*.Outputs.*.OutputValue"},
		{"DescribeStacks", "Parameters.Size", "Stacks.*.Parameters.*.ParameterValue"},
		{"ListStackResources", "StackResourceSummaries.Topic.ResourceType", "StackResourceSummaries.*.ResourceType"},
		{"DescribeChangeSet", "Changes.Topic.Details.#.Evaluation", "Changes.*.ResourceChange.Details.*.Evaluation"},
		{"DescribeStacks", "TopicArn", "Stacks.*.Outputs.*.OutputValue"},
		{"DescribeStackEvents", "StackEvents.3.ResourceType", "StackEvents.*.ResourceType"},
		{"DescribeStackEvents", "Topic.1.ResourceType", "StackEvents.*.ResourceType"},
		{"DescribeStackEvents", "StackEvents.Topic.1", "StackEvents.*"},
		{"DescribeStackEvents", "Topic", "StackEvents.*"},
		{"DescribeStackEvents", "Error.Code", "Error.Code"},
		{"GetQueueAttributes", "Attributes.DelaySeconds", "Attributes.DelaySeconds"},
		{"Other", `Queues.queue-a1\.fifo.Size`, "Queues.*.Size"},
	} {
		NewWithT(t).Expect(generalPath(wrong(c.operation, c.path, "a", "b"), nil)).To(Equal(c.want))
	}
}

func TestOneFaultSeenInSeveralWaysIsOneCause(t *testing.T) {
	seen := func(reply string, d result.Difference) result.Scenario {
		d.Operation, d.Call = "cloudformation.DescribeStacks", 1
		return result.Scenario{Differences: []result.Difference{d}, Calls: []result.Call{{Reply: []byte(reply)}}}
	}
	const noOutputs, crash = `{"Stacks": [{}]}`, `{"Error": {"Code": "Oops", "HTTPStatus": 500}}`
	a := Analyse(runOf(
		seen(noOutputs, result.Difference{Kind: result.Missing, Path: "Stacks.0.Outputs"}),
		seen(noOutputs, result.Difference{Kind: result.Missing, Path: `Stacks.0.Outputs.#(OutputKey=="Url").OutputValue`}),
		seen(noOutputs, result.Difference{Kind: result.Missing}),
		seen(crash, result.Difference{Kind: result.Broken, Got: []byte(crash)}),
		seen(crash, result.Difference{Kind: result.WrongValue, Path: "Error.Code"})))
	NewWithT(t).Expect(a.Causes).To(HaveExactElements(HaveField("Fixes", 2), HaveField("Fixes", 3)))
}

func TestErrorsShareACauseByTheirWording(t *testing.T) {
	a := Analyse(runOf(
		scenario("a", refused(1, "Stack with id app-a1b2 does not exist")),
		scenario("b", refused(1, "Stack with id arn:aws:cloudformation:stack/other does not exist")),
		scenario("c", refused(1, "Template format error"))))
	NewWithT(t).Expect(a.Causes).To(HaveExactElements(HaveField("Scenarios", []string{"a", "b"}), HaveField("Scenarios", []string{"c"})))
}

func TestWaitsShareACauseByHowTheyWentWrong(t *testing.T) {
	ended := func(want, got string) result.Scenario {
		return scenario(want, result.Difference{Kind: result.WrongStatus, Want: result.JSON(want), Got: result.JSON(got)})
	}
	a := Analyse(runOf(ended("ROLLBACK_COMPLETE", "CREATE_COMPLETE"), ended("UPDATE_FAILED", "UPDATE_COMPLETE"), ended("DELETE_COMPLETE", "DELETE_FAILED")))
	NewWithT(t).Expect(a.Causes).To(HaveExactElements(HaveField("Fixes", 2), HaveField("Detail", "a failure where none is due")))
}

func TestCausesAreRankedByWhatTheyWouldFix(t *testing.T) {
	g := NewWithT(t)
	common, blocker, alone := wrong("Op", "Common", "a", "b"), wrong("Op", "Blocker", "a", "b"), wrong("Op", "Alone", "a", "b")
	early, advice := alone, wrong("Op", "Advice", "a", "b")
	early.Call, advice.Advice = 1, true
	a := Analyse(runOf(scenario("1", common, blocker), scenario("2", common, blocker), scenario("3", common, alone),
		scenario("4", alone, alone), scenario("5", early, advice)))
	g.Expect(a.Causes).To(HaveExactElements(HaveField("Path", "Alone"), HaveField("Path", "Common"), HaveField("Path", "Blocker")))
	g.Expect(a.Causes[0]).To(And(HaveField("Fixes", 2), HaveField("Scenarios", HaveLen(3)), HaveField("Example.Scenario", "5")))
}

func TestConsequencesAreFolded(t *testing.T) {
	status := wrong("DescribeStacks", "Stacks.0.StackStatus", "ROLLBACK_COMPLETE", "CREATE_COMPLETE")
	wait := result.Difference{Operation: "cloudformation.DescribeStacks", Kind: result.WrongStatus, Want: status.Want, Got: status.Got}
	for name, c := range map[string]struct {
		first, second result.Difference
		causes        int
	}{
		"the reason for a wrong status": {status, wrong("DescribeStacks", "Stacks.0.StackStatusReason", "a", "b"), 1},
		"the same value again":          {status, wrong("ListStacks", "StackSummaries.0.StackStatus", "ROLLBACK_COMPLETE", "CREATE_COMPLETE"), 1},
		"anything after a failed wait":  {wait, wrong("GetTemplate", "TemplateBody", "a", "b"), 1},
		"another stack's reason":        {status, wrong("DescribeStacks", "Stacks.1.StackStatusReason", "a", "b"), 2},
		"an unrelated member":           {status, wrong("DescribeStacks", "Stacks.0.Description", "a", "b"), 2},
		"short values, twice by chance": {wrong("Op", "A", "true", "false"), wrong("Op", "B", "true", "false"), 2},
	} {
		a := Analyse(runOf(scenario("s", c.first, c.second)))
		NewWithT(t).Expect(a.Causes).To(And(HaveLen(c.causes), HaveEach(HaveField("Folded", 2-c.causes))), name)
	}
}

func TestCompare(t *testing.T) {
	g := NewWithT(t)
	old, planted := wrong("Op", "Old", "a", "b"), wrong("Op", "Planted", "a", "b")
	known, other := old, wrong("Op", "Old", "a", "c")
	known.Known = true
	flaky, renamed := scenario("flaky", old), scenario("renamed", old)
	flaky.Flaky, renamed.Formerly = true, []string{"old name"}

	c := Compare(
		runOf(scenario("broke", planted), scenario("worse", old, planted), scenario("fixed"), scenario("same", old),
			scenario("further", old), scenario("altered", other), flaky, renamed, scenario("added", old)),
		runOf(scenario("broke"), scenario("worse", old), scenario("fixed", old), scenario("same", old),
			scenario("further", refused(1, "no")), scenario("altered", old), scenario("flaky"), scenario("old name", old), scenario("removed")))
	named := func(name string) OmegaMatcher { return HaveField("Scenario", name) }
	g.Expect(c.Regressed).To(HaveExactElements(named("broke"), named("worse")))
	g.Expect(c.Causes).To(HaveExactElements(HaveField("Path", "Planted")))
	g.Expect(c.Fixed).To(HaveExactElements(named("fixed")))
	g.Expect(c.Changed).To(HaveExactElements(named("further"), named("altered")))
	g.Expect(c.Flaky).To(HaveExactElements(named("flaky")))
	g.Expect([][]string{c.Added, c.Removed}).To(Equal([][]string{{"added"}, {"removed"}}))

	g.Expect(Compare(runOf(scenario("s", other)), runOf(scenario("s", known))).Regressed).To(HaveLen(1), "a gap pins its value")
	g.Expect(Compare(runOf(scenario("s", refused(1, "no"))), runOf(scenario("s", refused(2, "no")))).Regressed).To(HaveLen(1), "it stops sooner")
}

func BenchmarkTenTimesTheResults(b *testing.B) {
	for _, size := range []int{1000, 10000} {
		run := &result.Run{}
		for i := range size {
			name := fmt.Sprint("scenario-", i)
			run.Scenarios = append(run.Scenarios, scenario(name,
				wrong("DescribeStacks", fmt.Sprintf("Stacks.0.Member%d", i%(size/10)), name, "other"),
				wrong("DescribeStackEvents", fmt.Sprintf("Resource%d.1.ResourceStatus", i), "CREATE_FAILED", "CREATE_COMPLETE"),
				refused(3, "Stack "+name+" does not exist")))
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Analyse(run)
				Compare(run, run)
			}
		})
	}
}
