package main

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/emulator"
)

// explored is a stand-in for its folder and its commands, with a faulty emulator beside it.
type explored struct {
	*standIn
	url string
}

func newExplored(t *testing.T, faults ...tampering) explored {
	s := newStandIn(t, 1)
	s.program, s.emulator = "parity", emulator.New(emulator.Options{})
	var handler http.Handler = s.emulator
	for _, fault := range faults {
		handler = fault(handler)
	}
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return explored{s, server.URL}
}

func (e explored) explore(code int, out string, more ...string) string {
	e.t.Helper()
	return e.parity(code, append([]string{"explore", "--target", e.url, "--seed", "1", "--count", "16", "--out", out}, more...)...)
}

func TestExploringFindsNothingBetweenTwoCopiesOfTheEmulator(t *testing.T) {
	t.Parallel()
	s := newStandIn(t, 1)
	output := s.parity(0, "explore", "--seed", "1", "--count", sized("10", "10000"), "--out", "found")
	requireClean(t, output)
}

func TestExploringFindsNothingOnTheStandInAndLeavesNothing(t *testing.T) {
	t.Parallel()
	s := newStandIn(t, 1)
	output := s.parity(0, "explore", "--against", "aws", "--account", standInAccount, "--budget", "10h", "--procs", sized("3", "8"),
		"--seed", "2", "--count", sized("6", "10000"), "--out", "found")
	requireClean(t, output)
	s.mustBeEmpty()
}

// requireClean wants no note after the last line: no race, and no history that could not be played.
func requireClean(t *testing.T, output string) {
	t.Helper()
	if t.Log(output[strings.LastIndex(output, "\n0 findings")+1:]); !regexp.MustCompile(`\n0 findings in \d+ histories, .*, in .*\.\n$`).MatchString(output) {
		t.Errorf("something is amiss:\n%s", output)
	}
}

var (
	// forgetsOutputs is a shallow fault, in the first reply that has any.
	forgetsOutputs = rewriting("DescribeStacks", func(reply string) string { return strings.ReplaceAll(reply, "<OutputValue>", "<OutputValue>not ") })
	// misnamesRollbacks shows only after an update has failed.
	misnamesRollbacks = replacing("DescribeStackEvents", "The following resource(s) failed to update", "Could not update")
	// crashesOnTags stops every history that tags its stack.
	crashesOnTags = func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(bodyOf(r), "Tags.member.1.Key") {
				http.Error(w, "no tags here", http.StatusInternalServerError)
				return
			}
			next.ServeHTTP(w, r)
		})
	}
)

var repeatLine = regexp.MustCompile(`repeat: +parity (.*)`)

func TestExploringShrinksEachFaultToAFileThatRepeatsIt(t *testing.T) {
	t.Parallel()
	e := newExplored(t, forgetsOutputs, misnamesRollbacks, crashesOnTags)
	output := e.explore(1, "found")
	e.says(output, "moves:    create with an output (2 calls)", "moves:    create with a stack tag (1 call)",
		"moves:    create; update with a rejected value (3 calls)", "settle:   parity record found/")
	e.mustBeEmpty()

	files := e.files("found")
	for name, text := range files {
		if file := gjson.Parse(text); file.Get("evidence").Str != "baseline" || !strings.Contains(file.Get("about").Str, "a lead and not proof") {
			t.Errorf("%s claims more than it shows:\n%s", name, text)
		}
	}
	for _, repeat := range repeatLine.FindAllStringSubmatch(output, -1) {
		e.parity(1, strings.Fields(repeat[1])...)
	}
	e.parity(0, "run", "found")
	e.parity(0, "record", "found")

	// The first histories of the same seed give the same files, whatever the number of processes.
	first := sized("3", "16")
	e.explore(1, "again", "--procs", "4", "--count", first)
	again := e.files("again")
	for name, text := range again {
		if text != files[name] {
			t.Errorf("the same seed gave %v, and then another %s", slices.Sorted(maps.Keys(files)), name)
		}
	}
	if len(again) < sized(1, len(files)) {
		t.Errorf("the same seed gave %d files, and then %d", len(files), len(again))
	}

	e.parity(0, "run", "found", "--target", e.url, "--baselines", "strict", "--gaps", "gaps.json", "--update-gaps")
	e.says(e.explore(0, "none", "--gaps", "gaps.json", "--count", first), "passed over, since gaps.json lists them")
}

func TestABrokenInvariantIsProof(t *testing.T) {
	t.Parallel()
	e := newExplored(t, replacing("DescribeStackResources", "ResourceType>", "Kind>"))
	output := e.explore(1, "found", "--count", "1")
	e.says(output, "FOUND  invariant: required-member ResourceType", "--invariants strict")
	if strings.Contains(output, "settle:") || strings.Contains(output, "FOUND  cloudformation.") {
		t.Errorf("the invariant should stand alone, and need no recording:\n%s", output)
	}
}

func TestExploringDeletesTheStackOfACreateThatWasRefused(t *testing.T) {
	t.Parallel()
	e := newExplored(t, func(next http.Handler) http.Handler {
		return instead("CreateStack", func(w http.ResponseWriter, r *http.Request) {
			if !strings.Contains(bodyOf(r), "+a-value1") {
				next.ServeHTTP(w, r)
				return
			}
			next.ServeHTTP(httptest.NewRecorder(), r)
			answering(http.StatusBadRequest, "<ErrorResponse><Error><Code>No</Code></Error></ErrorResponse>")(w, r)
		})(next)
	})
	e.says(e.explore(1, "found", "--count", "2"), "moves:    create (1 call)")
	e.mustBeEmpty()
}

func TestADifferenceThatComesOnceIsNoFinding(t *testing.T) {
	t.Parallel()
	var spoilt atomic.Bool
	e := newExplored(t, rewriting("GetTemplate", func(reply string) string {
		if strings.Contains(reply, "-value1") && !spoilt.Swap(true) {
			return strings.Replace(reply, "-value1", "-value0", 1)
		}
		return reply
	}))
	e.says(e.explore(0, "found", "--count", "1"), "1 difference did not come again")
}

func TestExploringAgainstAWSWritesAWSsEvidenceWithinItsPlays(t *testing.T) {
	t.Parallel()
	s := newStandIn(t, 1)
	s.served = forgetsOutputs(s.served)
	plays := map[string]bool{}
	s.onRequest(func(_ http.ResponseWriter, body string) bool {
		if strings.Contains(body, "Action=Create") {
			plays[regexp.MustCompile(`StackName=parity-(\w+)`).FindString(body)] = true
		}
		return false
	})
	output := s.parity(1, "explore", "--against", "aws", "--account", standInAccount, "--budget", "1h",
		"--seed", "1", "--count", "4", "--shrink-plays", "3", "--out", "found")
	s.mustBeEmpty()
	files := s.files("found")
	for name, text := range files {
		if gjson.Get(text, "evidence").Str != "aws" || strings.Contains(text, standInAccount) || strings.Contains(output, "settle:") {
			t.Errorf("%s should be from AWS, and name no account:\n%s", name, text)
		}
	}
	if s.onRequest(nil); len(plays) > 4+len(files)*(3+1) {
		t.Errorf("%d plays on AWS, for 4 histories and %d findings", len(plays), len(files))
	}
}

func TestAnInterruptKeepsTheFindingsAndLeavesNothing(t *testing.T) {
	t.Parallel()
	e := newExplored(t, forgetsOutputs)
	cmd := e.command("explore", "--target", e.url, "--seed", "1", "--for", "1h", "--out", "found")
	lines := linesOf(t, cmd)
	firstFinding(lines)
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Skip(err)
	}
	rest := ""
	for lines.Scan() {
		rest += lines.Text()
	}
	if code := exitCodeOf(cmd.Wait()); code != "130" || len(e.files("found")) == 0 {
		t.Errorf("exit code %s, with %d files", code, len(e.files("found")))
	}
	e.says(rest, "pairs of features")
	e.mustBeEmpty()
}

func TestTheStackOfARefusedCreateIsDeletedAfterAnyScenario(t *testing.T) {
	t.Parallel()
	e := newExplored(t, func(next http.Handler) http.Handler {
		return instead("CreateStack", func(w http.ResponseWriter, r *http.Request) {
			next.ServeHTTP(httptest.NewRecorder(), r)
			answering(http.StatusBadRequest, "<ErrorResponse><Error><Code>ValidationError</Code></Error></ErrorResponse>")(w, r)
		})(next)
	})
	e.says(e.parity(1, "run", "--target", e.url, "--probe=false", "--focus", "^basics/a-stack-makes-a-queue$"), "ValidationError")
	e.mustBeEmpty()
}
