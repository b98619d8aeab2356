package main

import (
	"html"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"
)

// headlineSuites is enough of the built-in scenarios for a fault to touch several.
func headlineSuites() string {
	const few = "^nochange/|^changesets/.*(in-review|directly|gives-back|two-stacks)|^replacement/(deletionpolicy|updatereplacepolicy)"
	return sized(few, "^(nested|nochange|replacement)/")
}

// emulatorPasses leaves out the scenarios that the emulator fails, for tests that give it another name.
const emulatorPasses = "--label-filter=!needs-fixing"

// runThrough checks an emulator that has faults in front of it, and gives the results file.
func runThrough(t *testing.T, faults []tampering, args ...string) (file, url string) {
	t.Helper()
	file, url = filepath.Join(t.TempDir(), "results.json"), serveAltered(t, faults...)
	execute(t, "parity", append([]string{"run", "--target", url, unprobed(), "--baselines", "strict", emulatorPasses, "--json", file}, args...)...).requireCode(t, "1")
	return file, url
}

func causesIn(t *testing.T, ended ending) (causes []string) {
	t.Helper()
	for _, cause := range gjson.Get(ended.stdout, "causes").Array() {
		name := cause.Get("operation").Str + " " + cause.Get("path").Str + " " + cause.Get("kind").Str
		NewWithT(t).Expect(cause.Get("scenarios.#").Int()).To(BeNumerically(">=", 3), name)
		causes = append(causes, strings.TrimPrefix(name, "cloudformation."))
	}
	return causes
}

func TestTriageNamesEachPlantedFaultOnce(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	selection := []string{"--focus", headlineSuites(), "--snapshots", t.TempDir()}
	execute(t, "parity", append([]string{"record", "--verify=false"}, selection...)...).requireCode(t, "0")
	five := []tampering{
		replacing("DescribeStackEvents", "User Initiated", "Started by the user"),
		dropping("DescribeStacks", "DriftInformation"),
		replacing("DescribeChangeSet", "</ExecutionStatus>", "</ExecutionStatus><ImportExistingResources>true</ImportExistingResources>"),
		replacing("DescribeChangeSet", "<Evaluation>Static<", "<Evaluation>Unknown<"),
		replacing("UpdateStack", "No updates are to be performed.", "Nothing to do."),
	}
	earlier, _ := runThrough(t, five, selection...)
	analysis := execute(t, "parity", "triage", earlier, "--json", "-")
	analysis.requireCode(t, "0")
	g.Expect(causesIn(t, analysis)).To(ConsistOf(
		"DescribeStackEvents StackEvents.*.ResourceStatusReason value",
		"DescribeStacks Stacks.*.DriftInformation missing",
		"DescribeChangeSet ImportExistingResources extra",
		"DescribeChangeSet Changes.*.ResourceChange.Details.*.Evaluation value",
		"UpdateStack Error.Message value"))

	later, _ := runThrough(t, append(five, dropping("DescribeStackEvents", "ResourceProperties")), selection...)
	comparison := execute(t, "parity", "triage", later, earlier, "--json", "-")
	comparison.requireCode(t, "1")
	g.Expect(causesIn(t, comparison)).To(ConsistOf("DescribeStackEvents StackEvents.*.ResourceProperties missing"))
	execute(t, "parity", "triage", earlier, later).requireCode(t, "0")
}

func TestFourShardsMergedEqualOneRun(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	faults := []tampering{replacing("DescribeStacks", "_COMPLETE<", "_DONE<")}
	whole, _ := runThrough(t, faults, "--focus", headlineSuites())
	var shards []string
	for _, shard := range []string{"1/4", "2/4", "3/4", "4/4"} {
		file, _ := runThrough(t, faults, "--focus", headlineSuites(), "--shard", shard, "--durations", whole)
		shards = append(shards, file)
	}
	findings := func(files ...string) string {
		ended := execute(t, "parity", append([]string{"report", "--json", "-"}, files...)...)
		ended.requireCode(t, "0")
		return gjson.Get(ended.stdout, "{target,shard,score,evidence,invariants.findings.#.{invariant,subject,count,scenarios,example.scenario},scenarios.#.{name,outcome,evidence,differences.#.{step,path,kind}}}").Raw
	}
	g.Expect(findings(shards...)).To(And(MatchJSON(findings(whole)), ContainSubstring(`"kind"`)))

	for want, files := range map[string][]string{"missing shard 1/4": shards[1:], "shard 2/4 is given twice": append(slices.Clone(shards), shards[1])} {
		ended := execute(t, "parity", append([]string{"report", "--markdown", "-"}, files...)...)
		ended.requireCode(t, "2")
		g.Expect(ended.stderr).To(ContainSubstring(want))
	}
}

func TestAnAwkwardStatusReasonStaysText(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	// XML cannot carry ESC, but it can carry the one-character form of "ESC [".
	const reason = "<marquee>]]> | **bold** [a](b) '; touch made; $(touch made) `touch made`\n\u009b2J"
	results, url := runThrough(t, []tampering{replacing("DescribeStackEvents", "User Initiated", html.EscapeString(reason))},
		filepath.Join("testdata", "reason.json"))
	dir := t.TempDir()
	execute(t, "parity", "triage", results, "--repro", "reason", "--out", dir).requireCode(t, "0")
	script, err := os.ReadFile(filepath.Join(dir, "repro.sh"))
	g.Expect(err).NotTo(HaveOccurred())

	texts := []string{string(script), execute(t, "parity", "triage", results).stdout}
	for _, format := range []string{"--html", "--markdown", "--junit"} {
		text := execute(t, "parity", "report", results, format, "-").stdout
		g.Expect(text).NotTo(ContainSubstring("<marquee"), format)
		texts = append(texts, html.UnescapeString(text))
	}
	g.Expect(texts).To(HaveEach(And(ContainSubstring("<marquee>]]> | **bold** [a](b) "), ContainSubstring(`\n\u009b2J`), Not(ContainSubstring("\u009b")))))

	t.Run("when the script runs", func(t *testing.T) {
		if _, err := exec.LookPath("aws"); err != nil {
			t.Skip("the AWS CLI is not installed")
		}
		g := NewWithT(t)
		_, answer, _ := strings.Cut(execute(t, "bash", filepath.Join(dir, "repro.sh"), url).stdout, "The target now answers")
		g.Expect(answer).To(And(ContainSubstring("$(touch made)"), Not(ContainSubstring("\u009b"))))
		g.Expect(filepath.Join(dir, "made")).NotTo(BeAnExistingFile())
	})
}

func TestACrashDuringAWaitIsNotAWrongStatus(t *testing.T) {
	t.Parallel()
	crash := instead("DescribeStackResource", answering(http.StatusInternalServerError, "oops"))
	settled := replacing("DescribeStacks", "CREATE_IN_PROGRESS", "CREATE_COMPLETE")
	results, _ := runThrough(t, []tampering{crash, settled}, "--focus", "update/a-wait-condition-cannot-be-updated")
	written, err := os.ReadFile(results)
	stop := gjson.GetBytes(written, `scenarios.#(name=="update/a-wait-condition-cannot-be-updated").differences.0.[operation,kind,got.Error.HTTPStatus]`)
	NewWithT(t).Expect(stop.Raw, err).To(MatchJSON(`["cloudformation.DescribeStackResource", "broken", 500]`))
}
