package main

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/emulator"
)

// Between them, these few built-in scenarios make every call that an alteration touches.
const (
	anUpdate          = "tools/an-updates-template-parameters-tags-and-outputs-all-come-back"
	aNestedImport     = "exports/an-import-in-a-nested-stack-keeps-the-exporter"
	aChildsExport     = "exports/a-childs-export-is-open-to-any-stack"
	anExport          = "exports/an-export-is-listed-imported-and-gone-with-its-stack"
	aTaggedTopic      = "create/a-stacks-tags-are-put-on-its-resources"
	aListedDeletion   = "deletion/a-deleted-stack-stays-in-liststacks-under-its-own-status-only"
	deletedResources  = "deletion/a-deleted-stacks-resources-are-still-described-as-deleted"
	twoChangeSets     = "changesets/executing-one-change-set-deletes-the-stacks-others"
	aMissingChangeSet = "changesets/a-deleted-change-set-cannot-be-executed"
	listedChangeSets  = "changesets/listchangesets-gives-each-waiting-or-failed-change-set-until-it-is-deleted"
	aChild            = "nested/a-child-is-a-stack-of-its-own-named-after-its-parent"
	aRolledBackChild  = "nested/a-healthy-child-is-deleted-when-its-sibling-fails"
	aLeak             = "update/a-new-resource-that-a-rollback-cannot-delete-is-leaked"
	accountLimits     = "quotas/describeaccountlimits-names-three-limits"
	aRefusedName      = "quotas/a-stacks-name-can-have-128-characters-and-no-more"
)

var wideScenarios = []string{
	anUpdate, aNestedImport, aChildsExport, anExport, aTaggedTopic, aListedDeletion, deletedResources, twoChangeSets,
	aMissingChangeSet, listedChangeSets, aChild, aRolledBackChild, aLeak, accountLimits, aRefusedName,
}

// runAltered runs some of them behind a proxy, under a name that no baseline belongs to.
func runAltered(t *testing.T, scenarios []string, alterations []tampering, args ...string) (ending, gjson.Result) {
	t.Helper()
	ended := execute(t, "parity", append([]string{
		"run", "--target", serveAltered(t, alterations...), "--target-name", "other", unprobed(), "--patience", "5s", "--json", "-",
		"--focus", "^(" + strings.Join(scenarios, "|") + ")$",
	}, args...)...)
	results := gjson.Parse(ended.stdout)
	ended.stdout = ""
	return ended, results
}

func findingsIn(results gjson.Result) (names []string) {
	for _, finding := range results.Get("invariants.findings").Array() {
		names = append(names, strings.TrimSpace(finding.Get("invariant").Str+" "+finding.Get("subject").Str))
	}
	return names
}

func TestEachAlterationFailsTheRunAsOneFinding(t *testing.T) {
	t.Parallel()
	ended, results := runAltered(t, wideScenarios, nil)
	if ended.requireCode(t, "0"); int(results.Get("score.outcomes.match").Int()) != len(wideScenarios) || findingsIn(results) != nil {
		t.Fatalf("with no alteration:\n%s", ended.stderr)
	}
	for _, c := range alterations() {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			ended, results := runAltered(t, sized([]string{c.shownBy}, wideScenarios), []tampering{c.alter})
			if got := findingsIn(results); !slices.Equal(got, []string{c.finding}) {
				t.Errorf("found %q, want only %q\n%s", got, c.finding, ended.stderr)
			}
			if ended.requireCode(t, "1"); !regexp.MustCompile(`(?m)^BROKEN +invariant: ` + c.finding + `$`).MatchString(ended.stderr) {
				t.Errorf("the finding is not named:\n%s", ended.stderr)
			}
		})
	}
}

func TestLawfulRepliesBreakNoInvariant(t *testing.T) {
	t.Parallel()
	const everyTime = `(<\w*Time(?:stamp)?>)([^<]*)Z<`
	scenarios := sized([]string{anUpdate, anExport, twoChangeSets, aRolledBackChild, aLeak}, wideScenarios)
	for name, lawful := range map[string]tampering{
		"pages of two":      func(http.Handler) http.Handler { return emulator.New(emulator.Options{PageSize: 2}) },
		"a slow clock":      shifting("", `\w*Time(stamp)?`, -10*time.Minute),
		"a fast clock":      shifting("", `\w*Time(stamp)?`, 10*time.Minute),
		"all in one moment": editing("", everyTime, "${1}"+time.Now().UTC().Format(time.RFC3339)+"<"),
		"a zone in digits":  editing("", everyTime, "$1$2+00:00<"),
		"another account":   disguising("123456789012", "000000000000"),
	} {
		if ended, results := runAltered(t, scenarios, []tampering{lawful}); results.Get("invariants.replies").Int() == 0 || findingsIn(results) != nil {
			t.Errorf("with %s:\n%s", name, ended.stderr)
		}
	}
}

var (
	noCreationTime = dropping("DescribeStacks", "CreationTime")
	serverIsBlamed = replacing("", "<Type>Sender<", "<Type>Receiver<")
)

func TestAlterationsAtOnceAreEachNamed(t *testing.T) {
	t.Parallel()
	want := []string{"error-type", "operation-id", "repeated-key Exports", "required-member CreationTime", "unknown-member Colour"}
	var five []tampering
	for _, finding := range want {
		all := alterations()
		five = append(five, all[slices.IndexFunc(all, func(a alteration) bool { return a.finding == finding })].alter)
	}
	ended, results := runAltered(t, wideScenarios, five)
	if ended.requireCode(t, "1"); !slices.Equal(findingsIn(results), want) {
		t.Errorf("found %q, want %q", findingsIn(results), want)
	}
}

func TestAFindingDoesNotMakeScenariosDiverge(t *testing.T) {
	t.Parallel()
	ended, results := runAltered(t, wideScenarios, []tampering{noCreationTime})
	ended.requireCode(t, "1")
	finding := results.Get("invariants.findings.0")
	if matched := results.Get("score.outcomes.match").Int(); int(matched) != len(wideScenarios) || finding.Get("count").Int() < 2*finding.Get("scenarios").Int() ||
		finding.Get("example.after").Int() != 1 || finding.Get("example.path").Str != "Stacks.#.CreationTime" {
		t.Errorf("%d scenarios match, beside %s", matched, finding.Raw)
	}
	for _, policy := range []string{"advice", "off"} {
		ended, results = runAltered(t, []string{anUpdate}, []tampering{noCreationTime}, "--invariants", policy)
		if ended.requireCode(t, "0"); strings.Contains(ended.stderr, "WARNING  invariant") != (policy == "advice") || results.Get("invariants").Exists() == (policy == "off") {
			t.Errorf("--invariants %s:\n%s", policy, ended.stderr)
		}
	}
}

func TestAFindingCanBeAKnownGap(t *testing.T) {
	t.Parallel()
	gaps := []string{"--gaps", filepath.Join(t.TempDir(), "gaps.json")}
	run := func(code, says string, alterations []tampering, more ...string) {
		t.Helper()
		ended, _ := runAltered(t, []string{aListedDeletion, aRefusedName}, alterations, append(more, gaps...)...)
		if ended.requireCode(t, code); !strings.Contains(ended.stderr, says) {
			t.Errorf("no %q in:\n%s", says, ended.stderr)
		}
	}
	run("0", "lists 0 scenarios and 1 finding", []tampering{noCreationTime}, "--update-gaps")
	run("0", "1 known-gap", []tampering{noCreationTime})
	run("1", "BROKEN  invariant: error-type", []tampering{noCreationTime, serverIsBlamed})
	run("1", "cloudformation.ListStacks StackSummaries[…].CreationTime: missing", []tampering{noCreationTime, dropping("ListStacks", "CreationTime")})
}

func TestInvariantsOnlyWarnOfAUsersOwnScenarios(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(noCreationTime(emulator.New(emulator.Options{})))
	t.Cleanup(server.Close)
	for program, selection := range map[string]string{"probe": "--focus=probe/firm-fact", "parity": "testdata/reason.json"} {
		warned := execute(t, program, "run", "--target", server.URL, selection)
		if warned.requireCode(t, "0"); !strings.Contains(warned.stdout, "WARNING  invariant: required-member CreationTime") {
			t.Errorf("no warning in:\n%s", warned.stdout)
		}
		execute(t, program, "run", "--target", server.URL, selection, "--invariants", "strict").requireCode(t, "1")
	}
}
