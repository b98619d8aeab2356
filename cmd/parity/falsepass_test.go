package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/cfn-parity/cfn-parity/fixtures"
	"github.com/cfn-parity/cfn-parity/harness"
)

// declareKeyed asserts one value of each reading, and nothing of its other keys.
func declareKeyed() {
	harness.Scenario("keyed", func(s *harness.Run) {
		plan := fixtures.Plan(s, fixtures.YAML(`
			Parameters: {Name: {Type: String, Default: value}}
			Resources: {Key: {Type: AWS::CloudFormation::WaitConditionHandle}}
			Outputs: {Key: {Value: value}}`))
		s.Expect(firmFact, plan.Changes()).To(harness.Have{"Key.Action": "Add"})
		plan.Execute()
		s.Expect(firmFact, plan.Stack.Outputs()).To(harness.Have{"Key": "value"})
		s.Expect(firmFact, plan.Stack.Parameters()).To(harness.Have{"Name": "value"})
		s.Expect(firmFact, plan.Stack.Resources()).To(harness.Have{"Key.ResourceStatus": "CREATE_COMPLETE"})
	})
}

func TestAReadingByKeyShowsAKeyThatComesTwice(t *testing.T) {
	t.Setenv("SCENARIOS", "keyed")
	for _, c := range []struct{ action, list string }{
		{"DescribeStacks", "Outputs"}, {"DescribeStacks", "Parameters"},
		{"ListStackResources", "StackResourceSummaries"}, {"DescribeChangeSet", "Changes"},
	} {
		ended, results := runForResults(t, "--target", serveAltered(t, inList(c.action, c.list, twice)), "--focus", "probe/keyed", "--invariants", "off")
		ended.requireCode(t, "1")
		NewWithT(t).Expect(results.Get("scenarios.0.differences.#.path").Value()).To(ConsistOf(ContainSubstring(c.list+".")), "%s", ended.stdout)
	}
}

// fileWith writes a scenario file that creates a stack with one output, and then takes these steps.
func fileWith(t *testing.T, steps ...string) string {
	path := filepath.Join(t.TempDir(), "mine.json")
	NewWithT(t).Expect(os.WriteFile(path, []byte(`{"name": "mine/a", "steps": [
		{"call": "cloudformation.CreateStack", "save": {"id": "StackId"}, "input": {"StackName": "stack-%{uid1}",
			"TemplateBody": "Resources: {Topic: {Type: 'AWS::SNS::Topic'}}\nOutputs: {Key: {Value: value}}"}},
		{"wait": "stack", "id": "%{id}", "status": "CREATE_COMPLETE"}, `+strings.Join(steps, ", ")+`]}`), 0o600)).To(Succeed())
	return path
}

func describing(check string) string {
	return `{"call": "cloudformation.DescribeStacks", "input": {"StackName": "%{id}"}, "checks": [` + check + `]}`
}

func TestTheViewOfOutputsShowsAKeyThatComesTwice(t *testing.T) {
	t.Parallel()
	once, again := serveAltered(t), serveAltered(t, inList("DescribeStacks", "Outputs", twice))
	for _, expect := range []string{`"expect": {"Key": "value"}`, `"expect": {"Key": "<any>"}`, `"pick": "Key", "expect": "value"`} {
		file := fileWith(t, describing(`{"name": "outputs", "path": "Stacks.0.Outputs", "view": "outputs", `+expect+`}`))
		execute(t, "parity", "run", file, "--target", once).requireCode(t, "0")
		execute(t, "parity", "run", file, "--target", again, "--invariants", "off").requireCode(t, "1")
	}
}

func TestAGapThatPinsAWrongIDKeepsItsShape(t *testing.T) {
	t.Parallel()
	file, gaps := fileWith(t, describing(`{"name": "id", "path": "Stacks.0.StackId", "expect": "%{id}"}`)), filepath.Join(t.TempDir(), "gaps.json")
	run := func(id string, more ...string) ending {
		url := serveAltered(t, editing("DescribeStacks", `<StackId>([^<]*-)[0-9a-f]{12}<`, "<StackId>"+id+"<"))
		return execute(t, "parity", append([]string{"run", file, "--target", url, "--gaps", gaps, "--invariants", "off"}, more...)...)
	}
	run("${1}000000000000", "--update-gaps").requireCode(t, "0")
	run("${1}111111111111").requireCode(t, "0")
	for _, id := range []string{"garbage", "longer-garbage", "${1}garbage", "arn:aws:sns:us-east-1:123456789012:topic"} {
		ended := run(id)
		ended.requireCode(t, "1")
		NewWithT(t).Expect(ended.stdout).To(ContainSubstring("the known gap has another wrong value"))
	}
}

func TestAGapStaysWhenItsScenarioGainsAStep(t *testing.T) {
	t.Parallel()
	const refused = `{"call": "cloudformation.DescribeStacks", "input": {"StackName": "absent"}}`
	gaps := filepath.Join(t.TempDir(), "gaps.json")
	execute(t, "parity", "run", fileWith(t, refused), "--gaps", gaps, "--update-gaps").requireCode(t, "0")
	ended := execute(t, "parity", "run", fileWith(t, describing(""), refused), "--gaps", gaps, "--verbose")
	ended.requireCode(t, "0")
	NewWithT(t).Expect(ended.stdout).To(And(ContainSubstring("KNOWN-GAP"), ContainSubstring("DescribeStacks #2")))
}

func TestARunWhoseResultsAreLostDoesNotSayPass(t *testing.T) {
	t.Parallel()
	for _, flag := range []string{"--json", "--junit"} {
		// The place is free when the flags are vetted, and taken when the run ends.
		results := filepath.Join(t.TempDir(), "results")
		url := serveAltered(t, func(next http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				_ = os.Mkdir(results, 0o700)
				next.ServeHTTP(w, r)
			})
		})
		ended := execute(t, "parity", "run", "testdata/reason.json", "--target", url, flag, results)
		ended.requireCode(t, "2")
		NewWithT(t).Expect(ended.stdout + ended.stderr).To(And(ContainSubstring("writing "+results), Not(ContainSubstring("PASS"))))
	}
}
