package main

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// someSuites selects a few of the built-in scenarios, or with -full all of them.
// A label filter among the arguments replaces its own.
func someSuites(args ...string) []string {
	return slices.Concat(args[:1], []string{emulatorPasses, "--shard", sized("1/40", "1/1")}, args[1:])
}

// oneScenario selects a built-in scenario that takes snapshots.
const oneScenario = "--focus=^nochange/an-empty-change-set-fails-and-cannot-be-executed$"

// The heading says where and when a snapshot was recorded; the rest is its content.
var heading = regexp.MustCompile(`(?m)^  "(evidence|source|recorded|region)": .*\n`)

func (s *standIn) sameContent(got, want map[string]string) {
	s.t.Helper()
	if len(got) == 0 {
		s.t.Error("nothing was recorded")
	}
	for path := range got {
		if heading.ReplaceAllString(got[path], "") != heading.ReplaceAllString(want[path], "") {
			s.t.Errorf("%s differs:\n%s", path, firstDifference(heading.ReplaceAllString(got[path], ""), heading.ReplaceAllString(want[path], "")))
		}
	}
}

func firstDifference(a, b string) string {
	others := strings.Split(b, "\n")
	for i, line := range strings.Split(a, "\n") {
		if other := others[min(i, len(others)-1)]; line != other {
			return line + "\n" + other
		}
	}
	return "(in length)"
}

func TestRecordingTwiceGivesTheSameBaselines(t *testing.T) {
	s := newStandIn(t, 1)
	s.parity(0, someSuites("record", "--snapshots", "first")...)
	s.parity(0, someSuites("record", "--snapshots", "second")...)
	first := s.files("first")
	if s.sameContent(first, s.files("second")); !maps.Equal(first, s.files("second")) {
		t.Error("the two recordings are not the same bytes")
	}
	for _, text := range first {
		s.says(text, `"evidence": "baseline"`, `"source": "embedded"`)
	}
	s.says(s.parity(0, someSuites("record", "--snapshots", "first", "--missing")...), "Nothing is missing")
}

func TestStandInAndEmulatorMatchEachOthersRecordings(t *testing.T) {
	s := newStandIn(t, 1)
	const onBoth = "--label-filter=!needs && !broken-on-aws && !needs-fixing"
	s.parity(0, someSuites(onAWS("record", "--snapshots", "from-aws", onBoth)...)...)
	s.parity(0, someSuites("run", "--snapshots", "from-aws", "--baselines", "strict", onBoth)...)
	s.parity(0, someSuites("record", "--snapshots", "baselines", "--verify=false", onBoth)...)
	s.parity(0, someSuites(onAWS("run", "--snapshots", "baselines", "--baselines", "strict", onBoth)...)...)
	s.mustBeEmpty()
	for path, text := range s.files("from-aws") {
		if s.says(text, `"evidence": "aws"`, `"recorded": "20`); strings.Contains(text, standInAccount) {
			t.Errorf("%s holds the account", path)
		}
	}
}

func TestStandInSeedsGiveTheSameContent(t *testing.T) {
	var first map[string]string
	for seed := range uint64(sized(2, 20)) {
		s := newStandIn(t, seed+1)
		s.parity(0, someSuites(onAWS("record", "--verify=false")...)...)
		if first == nil {
			first = s.files("snapshots")
		}
		s.sameContent(first, s.files("snapshots"))
	}
}

func TestStandInRecordingIsNeverReplacedByABaseline(t *testing.T) {
	s := newStandIn(t, 1)
	s.parity(0, "record", oneScenario)
	s.says(s.parity(0, onAWS("record", oneScenario, "--missing")...), "changed", `was  "baseline"`, `now  "aws"`)
	validated := s.files("snapshots")
	s.says(s.parity(0, "record", oneScenario), "a baseline never replaces")
	s.says(s.parity(0, onAWS("record", oneScenario)...), "1 unchanged")
	s.says(s.parity(0, onAWS("record", oneScenario, "--missing")...), "Nothing is missing")
	if !maps.Equal(validated, s.files("snapshots")) {
		t.Error("the snapshot was touched")
	}

	for path, text := range validated {
		s.write("snapshots/"+path, strings.ReplaceAll(strings.Replace(text, `"fingerprint": "`, `"fingerprint": "0`, 1), "'", `\u0027`))
	}
	s.says(s.parity(0, onAWS("record", oneScenario, "--missing")...), "snapshot fingerprint", "1 changed")
}

func refuse(w http.ResponseWriter, code string) bool {
	w.WriteHeader(http.StatusBadRequest)
	_, _ = w.Write([]byte("<ErrorResponse><Error><Code>" + code + "</Code><Message>no</Message></Error></ErrorResponse>"))
	return true
}

func TestStandInFailureWritesNothing(t *testing.T) {
	for name, failingPlay := range map[string]int{"in the first play": 1, "in the second": 2} {
		s, plays := newStandIn(t, 1), 0
		s.onRequest(func(w http.ResponseWriter, body string) bool {
			if !strings.HasPrefix(body, "Action=ExecuteChangeSet") {
				return false
			}
			plays++
			return plays >= failingPlay && refuse(w, "AccessDenied")
		})
		s.says(s.parity(1, onAWS("record", oneScenario)...), "1 failed and not written")
		if s.mustBeEmpty(); len(s.files("snapshots")) > 0 {
			t.Errorf("%s: a snapshot was written", name)
		}
	}
}

const parameterScenario = `{'name': 'mine/parameter', 'steps': [
	{'call': 'ssm.PutParameter', 'input': {'Name': 'p-%{uid1}', 'Type': 'String', 'Value': 'VALUE'}},
	{'call': 'ssm.GetParameter', 'input': {'Name': 'p-%{uid1}', 'WithDecryption': true}, 'checks': [{'name': 'read', 'path': 'Parameter'}]}]}`

func TestAScenarioFileIsRecordedInPlace(t *testing.T) {
	s := newStandIn(t, 1)
	s.write("mine/a.json", parameterScenario)
	s.says(s.parity(1, "run", "mine"), "record the file")
	s.says(s.parity(0, "record", "mine"), "1 new")
	s.says(s.files("mine")["a.json"], `"evidence": "baseline"`, `arn:%{partition}:ssm:%{region}:%{account}:parameter/p-%{uid1}`)
	s.says(s.parity(0, "record", "mine"), "1 unchanged")

	s.write("mine/a.json", strings.Replace(s.files("mine")["a.json"], "VALUE", "OTHER", 1))
	s.says(s.parity(0, onAWS("record", "mine")...), "read Value", `was  "VALUE"`, `now  "OTHER"`)
	s.says(s.files("mine")["a.json"], `"evidence": "aws"`, `"recorded": "20`)
	s.says(s.parity(0, "record", "mine"), "a baseline never replaces")
	s.parity(0, "run", "mine")
}

func TestABaselineKeepsTheSourceThatItsAuthorGave(t *testing.T) {
	s := newStandIn(t, 1)
	s.write("mine/a.json", strings.Replace(parameterScenario, "{", "{'source': 'our ticket 7', ", 1))
	s.parity(0, "record", "mine")
	s.parity(0, "record", "mine", "--target-name", "other")
	s.says(s.files("mine")["a.json"], `"about": "Source: our ticket 7",`, `"source": "other"`)
}

func TestAFactWrittenByHandIsTestedAndNeverOverwritten(t *testing.T) {
	s := newStandIn(t, 1)
	s.write("mine/a.json", strings.Replace(parameterScenario, `'Parameter'}`, `'Parameter.Value', 'expect': 'a guess'}`, 1))
	before := s.files("mine")
	s.says(s.parity(0, "record", "mine"), "written by hand")
	s.says(s.parity(1, onAWS("record", "mine")...), "a guess")
	if !maps.Equal(before, s.files("mine")) {
		t.Error("the file was changed")
	}
}

func TestStandInPlaysThatDisagreeNameTheRemedy(t *testing.T) {
	s, reads := newStandIn(t, 1), 0
	s.write("mine/a.json", parameterScenario)
	before := s.files("mine")
	s.onRequest(func(w http.ResponseWriter, body string) bool {
		if !strings.Contains(body, "WithDecryption") {
			return false
		}
		reads++
		_, _ = w.Write([]byte(`{"Parameter": {"Value": "` + strings.Repeat("x", reads) + `"}}`))
		return true
	})
	s.says(s.parity(1, onAWS("record", "mine")...), "a second play did not match", `"mask": ["$.Value"]`)
	if !maps.Equal(before, s.files("mine")) {
		t.Error("the file was changed")
	}
	s.write("mine/a.json", strings.Replace(parameterScenario, `'Parameter'}`, `'Parameter', 'mask': ['$.Value']}`, 1))
	s.parity(0, onAWS("record", "mine")...)
}
