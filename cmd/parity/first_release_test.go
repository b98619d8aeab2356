package main

import (
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/emulator"
)

// firstRelease holds files that release e4c3e2d wrote. Its README says how.
const firstRelease = "testdata/first-release/"

// runAsTheFirstRelease runs on the emulator, behind the faults named, with no snapshots but that release's.
func runAsTheFirstRelease(t *testing.T, faults []string, args ...string) suiteRun {
	t.Helper()
	ended := execute(t, unrecordedCommand, append([]string{
		"run", "--target", behind(t, faults...).URL, "--snapshots", firstRelease + "snapshots", "--baselines", "strict", "--json", "-",
	}, args...)...)
	return suiteRun{ended, gjson.Parse(ended.stdout)}
}

const firstReleaseFocus = "--focus=^create/a-resource-is-in-progress-twice"

func TestASnapshotOfTheFirstReleaseGivesItsResults(t *testing.T) {
	t.Parallel()
	runAsTheFirstRelease(t, nil, firstReleaseFocus, unprobed()).requireCode(t, "0")

	run := runAsTheFirstRelease(t, []string{"reason"}, firstReleaseFocus)

	run.requireCode(t, "1")
	const outcomes = "scenarios.0.{name,outcome,differences.#.{step,operation,call,path,kind,want,got,evidence.kind}}"
	NewWithT(t).Expect(run.results.Get(outcomes).Raw).To(MatchJSON(gjson.Get(contentOf(t, firstRelease+"results.json"), outcomes).Raw))
}

func TestAScenarioFileOfTheFirstReleaseStillChecks(t *testing.T) {
	t.Parallel()
	const file = firstRelease + "scenario.json"
	runAsTheFirstRelease(t, nil, file).requireCode(t, "0")
	g := NewWithT(t)
	g.Expect(runAsTheFirstRelease(t, []string{"reason"}, file).results.Get("scenarios.0.differences.#.{step,path,kind,got}").Raw).
		To(MatchJSON(gjson.Get(contentOf(t, firstRelease+"gaps.json"), "scenarios.mine/topic.differences").Raw))

	again := saveAs(t, "scenario.json", contentOf(t, file))
	g.Expect(execute(t, "parity", "record", again).stdout).To(ContainSubstring("1 unchanged"))
}

func TestKnownGapsOfTheFirstReleaseStillHold(t *testing.T) {
	t.Parallel()
	for selection, known := range map[string]string{
		firstReleaseFocus:              "create/a-resource-is-in-progress-twice-and-gets-its-id-the-second-time",
		firstRelease + "scenario.json": "mine/topic",
	} {
		run := runAsTheFirstRelease(t, []string{"reason"}, selection, "--gaps", firstRelease+"gaps.json")
		run.requireCode(t, "0")
		run.requireOnly(t, `outcome=="known-gap"`, known)

		// A gap that has closed fails the run.
		runAsTheFirstRelease(t, nil, selection, "--gaps", firstRelease+"gaps.json").requireCode(t, "1")
	}
}

func TestResultsOfTheFirstReleaseOpenWhole(t *testing.T) {
	t.Parallel()
	const file = firstRelease + "results.json"
	report := execute(t, "parity", "report", file, "--check", "--json", "-", "--html", filepath.Join(t.TempDir(), "report.html"))
	report.requireCode(t, "1")
	requireWithin(t, "", gjson.Parse(contentOf(t, file)), gjson.Parse(report.stdout))

	triage := execute(t, "parity", "triage", file)
	triage.requireCode(t, "0")
	NewWithT(t).Expect(triage.stdout).To(And(HavePrefix("1 cause of 2 differences in 1 scenario on emulator"),
		ContainSubstring("cloudformation.DescribeStackEvents StackEvents.*.ResourceStatusReason: wrong value")))
}

// requireWithin requires that every value of an old document is at the same place in a new one.
func requireWithin(t *testing.T, at string, old, now gjson.Result) {
	t.Helper()
	if !old.IsObject() && !old.IsArray() {
		if old.Value() != now.Value() {
			t.Errorf("%s was %s, and is now %s", at, old.Raw, now.Raw)
		}
		return
	}
	for key, value := range old.ForEach {
		requireWithin(t, at+"/"+key.String(), value, now.Get(gjson.Escape(key.String())))
	}
}

func TestALedgerOfTheFirstReleaseIsSwept(t *testing.T) {
	t.Parallel()
	g, server, ledger := NewWithT(t), emulator.Start(t), t.TempDir()
	g.Expect(os.CopyFS(ledger, os.DirFS(firstRelease+"ledger"))).To(Succeed())
	pages, _ := filepath.Glob(filepath.Join(ledger, "*.json"))
	things := gjson.Get(contentOf(t, pages[0]), "things")
	storage := s3.NewFromConfig(server.Config(), func(o *s3.Options) { o.UsePathStyle = true })
	g.Expect(storage.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: new(things.Get("0.name").Str)})).Error().To(Succeed())
	stack, err := cloudformation.NewFromConfig(server.Config()).CreateStack(t.Context(), &cloudformation.CreateStackInput{
		StackName: new(things.Get("1.name").Str), TemplateBody: new("Resources: {Topic: {Type: AWS::SNS::Topic}}"),
	})
	g.Expect(err).NotTo(HaveOccurred())
	// The sweep deletes a stack only under the id that the page gives.
	asThen := httptest.NewServer(disguising(path.Base(*stack.StackId), path.Base(things.Get("1.id").Str))(server.Emulator))
	defer asThen.Close()

	swept := execute(t, "parity", "sweep", "--target", asThen.URL, "--ledger", ledger)

	swept.requireCode(t, "0")
	g.Expect(swept.stdout).To(ContainSubstring("Deleted 3 things")) // with the stack's topic
	g.Expect(getJSON(t, server.URL+"/_parity/inventory").Raw).To(MatchJSON(`{"stacks": [], "resources": []}`))
	g.Expect(os.ReadDir(ledger)).To(BeEmpty())
}
