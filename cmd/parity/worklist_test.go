package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"
)

func TestAWrongStatusShowsTheFirstFailureEvenInANestedStack(t *testing.T) {
	t.Parallel()
	g, file := NewWithT(t), filepath.Join(t.TempDir(), "nested.json")
	g.Expect(os.WriteFile(file, []byte(`{"name": "mine/nested", "steps": [
		{"call": "s3.CreateBucket", "input": {"Bucket": "parity-%{uid1}"}},
		{"call": "s3.PutObject", "input": {"Bucket": "parity-%{uid1}", "Key": "child", "Body":
			"Resources: {Bad: {Type: AWS::SNS::Topic, Properties: {FifoTopic: true, TopicName: parity-%{uid1}}}}"}},
		{"call": "cloudformation.CreateStack", "save": {"id": "StackId"}, "input": {"StackName": "parity-%{uid1}", "TemplateBody":
			"Resources: {Child: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: 'https://parity-%{uid1}.s3.amazonaws.com/child'}}}"}},
		{"wait": "stack", "id": "%{id}", "status": "CREATE_COMPLETE"}]}`), 0o600)).To(Succeed())
	ended := execute(t, "parity", "run", file, "--json", "-")
	ended.requireCode(t, "1")
	g.Expect(ended.stderr).To(MatchRegexp(`failure: +Child/Bad \(AWS::SNS::Topic\) CREATE_FAILED: .*Invalid parameter: Topic Name`))
	played := gjson.Get(ended.stdout, "scenarios.0")
	g.Expect(played.Get("timelines.0.actual.#.status").Value()).To(ContainElements("CREATE_FAILED", "ROLLBACK_COMPLETE"))
	g.Expect(played.Get("calls.#.operation").Raw).NotTo(ContainSubstring("DescribeStackEvents"))
}

func TestARefusedRequestAndAWitnessErrorAreShown(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	const focus = "^update/a-rollback-returns-to-the-last-good-update"
	gone := func(next http.Handler) http.Handler {
		var rolledBack atomic.Bool
		next = rewriting("DescribeStacks", func(reply string) string {
			rolledBack.Store(strings.Contains(reply, "UPDATE_ROLLBACK_COMPLETE"))
			return reply
		})(next)
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("X-Amz-Target") != "AmazonSSM.GetParameter" || !rolledBack.Load() {
				next.ServeHTTP(w, r)
				return
			}
			answering(http.StatusBadRequest, `{"__type":"ParameterNotFound","message":"It is gone"}`)(w, r)
		})
	}
	ended := execute(t, "parity", "run", "--target", serveAltered(t, gone), unprobed(), "--focus", focus)
	ended.requireCode(t, "1")
	g.Expect(ended.stdout).To(MatchRegexp(`error: +HTTP 400 ParameterNotFound: It is gone\n +request: +\{"Name":"parity-`))
	results, _ := runThrough(t, []tampering{gone}, "--focus", focus)
	g.Expect(execute(t, "parity", "triage", results).stdout).To(ContainSubstring("1.  resources are lost: the rollback of an update deletes"))
}

// someUpdates selects scenarios that update a stack, some of them to no effect.
func someUpdates() string {
	return sized("^nochange/(repeating|the-same|the-previous|with-a-transform|a-template|an-empty)", "^nochange/")
}

func TestACauseIsListedOnceAndAFixMayPass(t *testing.T) {
	t.Parallel()
	g, gaps := NewWithT(t), filepath.Join(t.TempDir(), "gaps.json")
	run := func(code string, fault tampering, more ...string) string {
		t.Helper()
		ended := execute(t, "parity", append([]string{"run", "--target", serveAltered(t, fault), "--target-name", "mine", "--focus", someUpdates(),
			emulatorPasses, unprobed(), "--procs", "2", "--gaps", gaps}, more...)...)
		ended.requireCode(t, code)
		return ended.stdout
	}
	refusing := func(code string) tampering {
		return instead("UpdateStack", answering(http.StatusBadRequest, "<ErrorResponse><Error><Code>"+code+"</Code><Message>not today</Message></Error></ErrorResponse>"))
	}
	// Behind the fix lies a difference that the refusals kept some scenarios from meeting.
	fixed := replacing("DescribeStacks", "<StackStatus>UPDATE_COMPLETE<", "<StackStatus>UPDATE_FAILED<")
	run("0", refusing("Busy"), "--update-gaps")
	written, err := os.ReadFile(gaps)
	g.Expect(gjson.GetBytes(written, "causes.@keys").Value(), err).To(ContainElement(ContainSubstring("refuses a valid request (HTTP 400 Busy: not today)")))
	g.Expect(gjson.GetBytes(written, "scenarios").Map()).To(BeEmpty())
	run("0", refusing("Busy"))
	run("1", refusing("Other"), "--allow-progress")
	run("1", replacing("", "", ""))
	g.Expect(run("0", replacing("", "", ""), "--allow-progress")).To(ContainSubstring("did better than"))
	g.Expect(run("1", fixed)).To(ContainSubstring("met only since a known gap has closed"))
}

func TestAnEmulatorThatDiffersFromTheFactsCanHaveABaseline(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	reworded := replacing("", "No updates are to be performed.", "Nothing to do.")
	on := func(command, code string, fault tampering, more ...string) string {
		t.Helper()
		ended := execute(t, "parity", append([]string{command, "--target", serveAltered(t, fault), "--target-name", "mine", "--focus", someUpdates(), emulatorPasses}, more...)...)
		ended.requireCode(t, code)
		return ended.stdout
	}
	own := []string{"--snapshots", t.TempDir(), "--gaps", filepath.Join(t.TempDir(), "gaps.json")}
	g.Expect(on("record", "0", reworded, own[:2]...)).To(MatchRegexp(`In \d+ scenarios the target differs from the facts`))
	on("run", "1", reworded, unprobed(), own[0], own[1])
	on("run", "0", reworded, append(own, unprobed(), "--update-gaps")...)
	changed := func(next http.Handler) http.Handler {
		return dropping("DescribeStacks", "DriftInformation")(reworded(next))
	}
	g.Expect(on("run", "1", changed, append(own, unprobed())...)).To(ContainSubstring("baseline recorded from mine"))
}
