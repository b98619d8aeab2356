package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/emulator"
)

const (
	aboutReads    = "basics/a-stack-can-be-read-by-its-id"
	aboutChanges  = "basics/a-stack-can-be-changed-by-its-id"
	aboutURLs     = "basics/a-template-is-read-from-a-virtual-hosted-url"
	aboutFailures = "basics/a-fifo-topic-without-its-suffix-fails-to-create"
	aboutGates    = "basics/a-wait-condition-holds-its-stack"
	aboutValues   = "basics/a-parameter-that-breaks-its-own-pattern-fails-to-create"
	aboutNames    = "basics/a-stack-makes-a-parameter-that-has-no-name"

	// These have snapshots that show the nested stack's URL, the failing topic and the gate.
	nestedSample  = "^nested/a-failed-child-that-is-not-rolled-back-is-deleted-with-its-parent"
	failureSample = "^create/(a-rolled-back-stack-is-found-by-name|a-rollback-unwinds-a-chain)"
	gateSample    = "^(create/a-sibling-in-flight|update/a-wait-condition-cannot-be-updated)"
	// These have a parameter that fails, and some with no name.
	rejectedSample = "^create/a-long-healthy-chain-is-abandoned"
	unnamedSample  = "^(create/a-rollback-unwinds-a-chain|changesets/an-edit-in-place-is-one-static-detail|changesets/execution-adds-modifies)"
	// oneUpdate updates a stack before it checks anything.
	oneUpdate = "deletion/a-policy-updated-from-delete-to-retain-is-the-one-that-counts"
)

// suiteRun is a run of built-in scenarios.
type suiteRun struct {
	ending
	results gjson.Result
}

// runSuites holds a target to the baselines, as it would be held to snapshots from AWS.
func runSuites(t *testing.T, server *httptest.Server, args ...string) suiteRun {
	t.Helper()
	file := filepath.Join(t.TempDir(), "results.json")
	ended := execute(t, "parity", append([]string{"run", "--target", server.URL, "--baselines", "strict", "--json", file}, args...)...)
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatalf("%v\n%s%s", err, ended.stdout, ended.stderr)
	}
	return suiteRun{ended, gjson.ParseBytes(data)}
}

// names gives those of the scenarios that pass a gjson query.
func (r suiteRun) names(query string) []string {
	var names []string
	for _, name := range r.results.Get("scenarios.#(" + query + ")#.name").Array() {
		names = append(names, name.Str)
	}
	return names
}

func (r suiteRun) requireOnly(t *testing.T, query string, want ...string) {
	t.Helper()
	if got := r.names(query); !slices.Equal(got, want) {
		t.Fatalf("%s holds of %v, want %v\n%s", query, got, want, r.stdout)
	}
}

func TestABasicFaultFailsOnlyTheScenarioThatIsAboutIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ faults, focus, about, way string }{
		{"names-for-changes", gateSample, aboutChanges, "names-in-changes"},
		{"ignores-delete-by-id", "^" + oneUpdate, aboutChanges, "names-in-changes"},
		{"names-for-reads", failureSample, aboutReads, "names-in-reads"},
		{"path-style-only", nestedSample, aboutURLs, "path-style"},
		{"no-fifo-rule", failureSample + "|" + nestedSample, aboutFailures, "misnamed-topic"},
		{"no-topic-rules", "^create/a-rollback-unwinds-a-chain", aboutFailures, "misnamed-queue"},
		{"no-topic-rules no-queue-rule", "^create/a-rollback-unwinds-a-chain", aboutFailures, "rejected-parameter"},
		{"no-creation-policy", gateSample, aboutGates, "gate-with-handle"},
		{"no-pattern-rule", rejectedSample, aboutValues, "fifo-topic-for-parameter"},
		{"no-parameter-names", unnamedSample, aboutNames, "named-parameters"},
	} {
		t.Run(c.faults, func(t *testing.T) {
			t.Parallel()
			server := behind(t, strings.Fields(c.faults)...)
			run := runSuites(t, server, "--focus", c.focus)

			run.requireCode(t, "1")
			run.requireOnly(t, `outcome!="match"`, c.about)
			run.requireOnly(t, `broughtIn==true`, c.about)
			if way := run.results.Get(`probe.basics.#(state=="avoided").way`).Str; way != c.way {
				t.Errorf("the way is %q, want %q", way, c.way)
			}
			asWritten := runSuites(t, server, "--focus", c.focus, "--probe=false")
			asWritten.requireOnly(t, `outcome=="match"`)
		})
	}
}

func TestEachTriggerStandsInForARejectedParameter(t *testing.T) {
	t.Parallel()
	for fault, want := range map[string]string{"no-fifo-rule": "misnamed-topic-for-parameter", "no-topic-rules": "misnamed-queue-for-parameter"} {
		run := runSuites(t, behind(t, "no-pattern-rule", fault), "--focus", rejectedSample)

		run.requireOnly(t, `outcome!="match"`, aboutValues)
		if way := run.results.Get(`probe.basics.#(id=="rejected-values").way`).Str; way != want {
			t.Errorf("%s: the way is %q, want %q", fault, way, want)
		}
	}
}

func TestAnUpdateThatAStandInsTypeSpoilsIsBlocked(t *testing.T) {
	t.Parallel()
	const retyped = "create/a-change-set-puts-a-failed-create-right"
	run := runSuites(t, behind(t, "no-pattern-rule"), "--focus", retyped)

	run.requireOnly(t, `blocked.scenario=="`+aboutValues+`"`, retyped)
}

func TestWhatAGivenNameSpoilsIsBlocked(t *testing.T) {
	t.Parallel()
	spoilt := []string{
		"nochange/a-template-rewritten-from-json-to-yaml-is-no-change", "refactor/a-refactor-takes-five-stacks-and-not-six",
		"transforms/gettemplate-gives-the-original-and-the-processed-stage",
	}
	run := runSuites(t, behind(t, "no-parameter-names"), "--focus", strings.Join(spoilt, "|"))

	run.requireOnly(t, `blocked.scenario=="`+aboutNames+`"`, spoilt...)
}

func TestACrashIsNotBlamedOnAKindOfResourceThatWorks(t *testing.T) {
	t.Parallel()
	const named = "deletion/the-policy-retainexceptoncreate-skips-a-resource-when-its-stack-is-deleted"
	healthy := emulator.New(emulator.Options{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := url.QueryUnescape(bodyOf(r)); strings.Contains(body, `{"Type":"String","Value"`) || strings.Contains(body, "RetainExceptOnCreate") {
			answering(http.StatusInternalServerError, "Internal Server Error")(w, r)
		} else {
			healthy.ServeHTTP(w, r)
		}
	}))
	defer server.Close()

	run := runSuites(t, server, "--focus", named, "--focus", aboutNames)

	run.requireOnly(t, `outcome=="error"`, aboutNames, named)
}

func TestARefusalOfTheRequestThatHoldsAGateIsNotTheGatesFault(t *testing.T) {
	t.Parallel()
	const gated = "update/the-reason-lists-failed-creates-before-failed-updates"
	run := runSuites(t, behind(t, "no-creation-policy", "no-handle-waits", "no-updates"), "--focus", gated)

	run.requireOnly(t, `outcome=="diverged"`, gated)
}

func TestAnotherWayHidesNoOtherFault(t *testing.T) {
	t.Parallel()
	for name, wrong := range map[string]tampering{
		"a reason":       replacing("DescribeStackEvents", "Invalid parameter: Topic Name", "Bad name"),
		"a property":     replacing("DescribeStackEvents", ".dot", ".spot"),
		"the URL's host": replacing("DescribeStackEvents", "https://s3.", "https://s4."),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := httptest.NewServer(wrong(tamperings["no-fifo-rule"](tamperings["path-style-only"](emulator.New(emulator.Options{})))))
			defer server.Close()

			run := runSuites(t, server, "--focus", nestedSample)

			run.requireOnly(t, `outcome!="diverged"`)
			run.requireOnly(t, `avoided.#==2`, strings.TrimPrefix(nestedSample, "^"))
		})
	}
}

func TestAGatesHandleGivesNothingElseAStart(t *testing.T) {
	t.Parallel()
	run := runSuites(t, behind(t, "no-creation-policy"), "--focus", "^update/the-reason-lists-failed-creates")

	run.requireOnly(t, `outcome!="match"`, aboutGates)
}

func TestAStandInsOwnWordsBlockAScenarioThatChecksThem(t *testing.T) {
	t.Parallel()
	const reason = "create/a-rolled-back-stack-is-found-by-name-and-only-its-events-say-why"
	run := runSuites(t, behind(t, "no-topic-rules"), "--focus", reason)

	run.requireOnly(t, `blocked.scenario=="`+aboutFailures+`"`, reason)
}

func TestWithNoOtherWayScenariosAreBlocked(t *testing.T) {
	t.Parallel()
	run := runSuites(t, behind(t, "no-creation-policy", "no-handle-waits"), "--focus", gateSample)

	run.requireCode(t, "1")
	run.requireOnly(t, `outcome!="unsupported"`, aboutGates)
	for _, want := range []string{
		"This one thing blocks 2 scenarios:\n     2  a wait condition does not hold its stack\n\n3 scenarios on", "coverage 33% (1 of 3)", "FAIL  1 scenario not as expected",
	} {
		if !strings.Contains(run.stdout, want) {
			t.Errorf("no %q in:\n%s", want, run.stdout)
		}
	}
}

func TestTheOtherMeansToFailAreProbedToo(t *testing.T) {
	t.Parallel()
	const rejected, full = "create/a-long-healthy-chain-is-abandoned-when-another-path-fails", "deletion/a-forced-delete-abandons-the-stuck-resource"
	run := runSuites(t, behind(t, "no-pattern-rule", "no-topic-rules", "no-queue-rule", "drops-blockers"), "--focus", rejected, "--focus", full)

	run.requireCode(t, "1")
	run.requireOnly(t, `blocked.by=="rejected-values"`, rejected)
	run.requireOnly(t, `blocked.by=="full-buckets"`, full)
}

func TestATargetsOwnWordsForAMissingOperationAreLearnt(t *testing.T) {
	t.Parallel()
	run := runSuites(t, behind(t, "no-change-sets"), "--focus", "^changesets/a-create-change-set")

	run.requireCode(t, "1")
	run.requireOnly(t, `outcome!="unsupported"`)
	if ran, told := run.results.Get("score.ran").Int(), run.results.Get("probe.notImplemented.told").Str; ran != 0 || told != "words" {
		t.Errorf("coverage counts %d scenarios, and the refusal is told by %q", ran, told)
	}
}

func TestAScenarioThatStopsInItsSetUpIsBlockedAndFails(t *testing.T) {
	t.Parallel()
	run := runSuites(t, behind(t, "no-updates"), "--focus", "^deletion/a-policy-updated-from")

	run.requireCode(t, "1")
	run.requireOnly(t, `outcome!="unsupported"`)
	if want := "     2  UpdateStack fails with ValidationError: Updates are not ready\n"; !strings.Contains(run.stdout, want) || !strings.Contains(run.stdout, "FAIL  2 scenarios") {
		t.Errorf("want two failures, and %q, in:\n%s", want, run.stdout)
	}
}

func TestAFaultThatNoChosenScenarioMeetsFailsNothing(t *testing.T) {
	t.Parallel()
	run := runSuites(t, behind(t, "path-style-only"), "--focus", failureSample)

	run.requireCode(t, "0")
}

func TestAFaultThatShowsOnlyInTheProbeStillFailsTheRun(t *testing.T) {
	t.Parallel()
	healthy := emulator.New(emulator.Options{})
	faulty := tamperings["no-fifo-rule"](healthy)
	var spent atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(bodyOf(r), "FifoTopic") && !spent.Swap(true) {
			faulty.ServeHTTP(w, r)
		} else {
			healthy.ServeHTTP(w, r)
		}
	}))
	defer server.Close()

	run := runSuites(t, server, "--focus", failureSample, "--focus", aboutFailures)

	run.requireCode(t, "1")
	run.requireOnly(t, `flaky==true`, aboutFailures)
}

func TestARunSaysThatItsProbeGaveUp(t *testing.T) {
	t.Parallel()
	healthy := emulator.New(emulator.Options{})
	var stacks atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if actionOf(r) == "CreateStack" && stacks.Add(1) == 1 || actionOf(r) == "CreateChangeSet" {
			hang(w, r)
		} else {
			healthy.ServeHTTP(w, r)
		}
	}))
	defer server.Close()

	run := runSuites(t, server, "--focus", aboutReads, "--patience", "1s")

	if run.results.Get("probe.gaveUp").Str == "" || !strings.Contains(run.stdout, "gave up, so one broken basic") {
		t.Errorf("the probe is %s, and the run says:\n%s", run.results.Get("probe"), run.stdout)
	}
}

func TestKnownGapsListABasicFaultOnce(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "gaps.json")
	args := []string{"--focus", gateSample, "--focus", failureSample, "--gaps", file}
	server := behind(t, "no-creation-policy", "no-handle-waits")

	runSuites(t, server, append(args, "--update-gaps")...).requireCode(t, "0")

	run := runSuites(t, server, args...)
	run.requireCode(t, "0")
	run.requireOnly(t, `outcome=="known-gap"`, aboutGates)

	worse := runSuites(t, behind(t, "no-creation-policy", "no-handle-waits", "no-fifo-rule"), args...)
	worse.requireCode(t, "1")
	worse.requireOnly(t, `outcome=="diverged"`, aboutFailures)
}

func TestKnownGapsFromBeforeTheProbeMeetScenariosAsTheyAreWritten(t *testing.T) {
	t.Parallel()
	server := behind(t, "names-for-changes")
	with := func(entries string) suiteRun {
		file := filepath.Join(t.TempDir(), "gaps.json")
		if err := os.WriteFile(file, []byte(`{"format": 1, "target": "emulator", "scenarios": {`+entries+`}}`), 0o600); err != nil {
			t.Fatal(err)
		}
		return runSuites(t, server, "--focus", "^changesets/an-update-change-set-alters-nothing-until-it-is-executed$", "--gaps", file, "--baselines", "off")
	}

	with(`"changesets/an-update-change-set-alters-nothing-until-it-is-executed": {"differences": [{"step": "CreateChangeSet", "kind": "unexpected-error",
		"got": {"Error": {"Code": "ValidationError", "HTTPStatus": 400, "Message": "Stack [<stack-id:1>] does not exist"}}}]}`).requireCode(t, "0")

	// Such a file cannot fail the scenario about ids, so this one must.
	with("").requireCode(t, "1")
}

func TestARunProbesOnceAndShardsMerge(t *testing.T) {
	t.Parallel()
	var probes atomic.Int32
	next := tamperings["no-fifo-rule"](emulator.New(emulator.Options{}))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if actionOf(r) == "DescribeNothingAtAll" {
			probes.Add(1)
		}
		next.ServeHTTP(w, r)
	}))
	defer server.Close()
	args := []string{"--focus", failureSample, "--focus", nestedSample, "--focus", "^create/without-rollback-the-failed-resource"}

	runSuites(t, server, append(args, "--procs", "3")...).requireOnly(t, `outcome!="match"`, aboutFailures)
	if probes.Load() != 1 {
		t.Errorf("three processes probed %d times", probes.Load())
	}

	files := []string{filepath.Join(t.TempDir(), "1.json"), filepath.Join(t.TempDir(), "2.json")}
	for i, shard := range []string{"1/2", "2/2"} {
		execute(t, "parity", append([]string{"run", "--target", server.URL, "--shard", shard, "--json", files[i]}, args...)...).requireCode(t, "1")
	}
	report := execute(t, "parity", "report", files[0], files[1], "--json", "-", "--check")
	report.requireCode(t, "1")
	merged := suiteRun{report, gjson.Parse(report.stdout)}
	merged.requireOnly(t, `outcome!="match"`, aboutFailures)
	if avoided := merged.results.Get(`probe.basics.#(state=="avoided")#.id`).Raw; avoided != `["failures"]` {
		t.Errorf("the merged probe avoids %s", avoided)
	}
}

func TestTheProbeLeavesNoStackBehind(t *testing.T) {
	t.Parallel()
	for _, fault := range []string{"names-for-changes", "names-for-reads", "ignores-delete-by-id"} {
		server := behind(t, fault)

		ended := execute(t, "parity", "probe", "--target", server.URL)

		ended.requireCode(t, "1")
		client := cloudformation.New(cloudformation.Options{Region: "us-east-1", BaseEndpoint: &server.URL, Credentials: aws.CredentialsProviderFunc(dummyCredentials)})
		left, err := client.DescribeStacks(t.Context(), nil)
		if err != nil || len(left.Stacks) > 0 {
			t.Errorf("%s: %v; the stacks left are %+v", fault, err, left)
		}
	}
}

func dummyCredentials(context.Context) (aws.Credentials, error) {
	return aws.Credentials{AccessKeyID: "test", SecretAccessKey: "test"}, nil
}
