package main

import (
	"bytes"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/emulator"
	"github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
)

// contradictions makes a stand-in differ from ten facts: in wordings, in a value, by accepting what a
// fact says is refused, and by ending in another status.
var contradictions = []struct {
	fact     harness.Fact
	scenario string
	change   tampering
}{
	{facts.BadTemplateSource, "a-templateurl-that-is-an-s3-uri-is-refused", replacing("", "is not a valid S3 domain", "will not do")},
	{facts.PreviousTemplateExcludesTemplate, "an-update-with-both-a-template-and-useprevioustemplate", replacing("", "You cannot specify both", "Never give")},
	{facts.BadOptions, "a-rollback-trigger-that-is-not-an-alarm", replacing("", "Trigger Type not supported", "triggers are alarms")},
	{facts.PreviousValueMustExist, "usepreviousvalue-is-refused-in-a-change-set-for-a-new", replacing("", "when ChangeSetType is CREATE", "yet")},
	{facts.DeletedStackCannotUpdate, "a-deleted-stacks-id-stays-dead", replacing("", "DELETE_COMPLETE state and can not be updated", "the past")},
	{facts.MissingChangeSetWording, "a-change-sets-bare-name-is-refused", replacing("", "StackName must be specified if", "Name the stack if")},
	{facts.EmptyChangeSetFails, "an-empty-change-set-fails-and-cannot-be-executed", replacing("DescribeChangeSet", "<ExecutionStatus>UNAVAILABLE", "<ExecutionStatus>OBSOLETE")},
	{facts.BadParameterValues, "a-parameter-with-no-default-cannot-be-omitted", replacing("UpdateStack", "must have values", "are unset")},
	{facts.EmptyUpdateIsRefused, "after-a-rollback-the-old-template-is-no-change", acceptingEmptyUpdates},
	{facts.ForceDelete, "a-forced-delete-abandons-the-stuck-resource", ignoringDeletionMode},
}

func acceptingEmptyUpdates(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply := httptest.NewRecorder()
		if next.ServeHTTP(reply, r); strings.Contains(reply.Body.String(), "No updates are to be performed") {
			reply.Code, reply.Body = http.StatusOK, bytes.NewBufferString("<UpdateStackResponse><UpdateStackResult/></UpdateStackResponse>")
			reply.Header().Del("Content-Length")
		}
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		_, _ = w.Write(reply.Body.Bytes())
	})
}

func ignoringDeletionMode(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		setBody(r, strings.Replace(bodyOf(r), "FORCE_DELETE_STACK", "STANDARD", 1))
		next.ServeHTTP(w, r)
	})
}

func TestWhatAWSSaysAgainstAFactIsKeptAndOverrulesIt(t *testing.T) {
	t.Parallel()
	s := newStandIn(t, 2)
	var alike http.Handler = emulator.New(emulator.Options{StrictReferences: true})
	var focus, want []string
	for _, c := range contradictions {
		s.served, alike = c.change(s.served), c.change(alike)
		focus, want = append(focus, "--focus", c.scenario), append(want, c.fact.ID)
	}
	slices.Sort(want)

	var named []string
	output := s.parity(0, onAWS("record", focus...)...)
	for _, line := range regexp.MustCompile(`(?m)^  refuted  (\S+)`).FindAllStringSubmatch(output, -1) {
		named = append(named, line[1])
	}
	if s.mustBeEmpty(); !slices.Equal(named, want) {
		t.Fatalf("it names %v, want %v:\n%s", named, want, output)
	}
	page, _ := os.ReadFile(filepath.Join(s.home, "recording.md"))
	s.says(string(page), "## Facts refuted", "are unset", "OBSOLETE", "DELETE_FAILED", "## Facts confirmed")
	s.says(s.parity(0, onAWS("record", append(focus, "--missing")...)...), "Nothing is missing")

	// The page of a later run still names them, and confirms none.
	s.parity(0, onAWS("record", focus[:2]...)...)
	page, _ = os.ReadFile(filepath.Join(s.home, "recording.md"))
	s.says(string(page), want...)

	// The built-in emulator does what the facts say, and is now wrong in just those places.
	s.parity(1, append([]string{"run", "--snapshots", "snapshots", "--json", "results.json"}, focus...)...)
	var overruled []string
	for _, message := range gjson.Get(s.files(".")["results.json"], "scenarios.#.differences.#.message|@flatten").Array() {
		if rest, found := strings.CutPrefix(message.Str, "AWS refuted the fact "); found {
			overruled = append(overruled, strings.Fields(rest)[0])
		}
	}
	if slices.Sort(overruled); !slices.Equal(slices.Compact(overruled), want) {
		t.Errorf("the built-in emulator differs at %v, want %v", overruled, want)
	}

	// An emulator that does what AWS did passes, though it breaks the facts. Where one of them is
	// asserted with no recording from AWS, it is only advice.
	server := httptest.NewServer(alike)
	defer server.Close()
	onAlike := []string{"run", "--target", server.URL, "--invariants", "off", "--probe=false"}
	s.says(s.parity(0, slices.Concat(onAlike, []string{"--snapshots", "snapshots"}, focus)...), "recorded on AWS: 1")
	const elsewhere = "--focus=nochange/the-previous-template-with-the-previous-values"
	s.parity(1, append(onAlike, "--baselines", "off", elsewhere)...)
	s.parity(0, append(onAlike, "--baselines", "off", elsewhere, "--snapshots", "snapshots")...)
}

func TestAResourceThatWasThrottledRefutesNothing(t *testing.T) {
	t.Parallel()
	s := newStandIn(t, 2)
	s.served = replacing("DescribeStackEvents", "User Initiated", "Rate exceeded")(ignoringDeletionMode(s.served))
	s.says(s.parity(1, onAWS("record", "--focus", "a-forced-delete-abandons-the-stuck-resource")...), "so it refutes nothing", "and refuted 0")
	if written := s.files("snapshots"); len(written) > 0 {
		t.Errorf("it wrote %v", written)
	}
}

func TestASecretInAnOutputIsNeverShownOrStored(t *testing.T) {
	t.Parallel()
	s := newStandIn(t, 1)
	s.write("mine/a.json", `{'name': 'mine/output', 'steps': [
		{'call': 'cloudformation.CreateStack', 'input': {'StackName': 's-%{uid1}', 'Capabilities': ['CAPABILITY_IAM'], 'TemplateBody':
			'Resources: {U: {Type: AWS::IAM::User}, K: {Type: AWS::IAM::AccessKey, Properties: {UserName: !Ref U}}}\nOutputs: {O: {Value: !GetAtt K.SecretAccessKey}}'}},
		{'wait': 'stack', 'id': 's-%{uid1}', 'status': 'CREATE_COMPLETE'},
		{'call': 'cloudformation.DescribeStacks', 'input': {'StackName': 's-%{uid1}'}, 'checks': [{'name': 'a', 'path': 'Stacks.0.Outputs.0.OutputValue'}]}]}`)
	s.says(s.parity(1, onAWS("record", "mine", "--verify=false")...), "a secret from one of the replies")
	s.parity(1, onAWS("run", "mine", "--json", "results.json")...)
	if got := gjson.Get(s.files(".")["results.json"], "scenarios.0.calls.2.reply.Stacks.0.Outputs.0.OutputValue").Str; got != "[secret]" {
		t.Errorf("the results hold %q", got)
	}
}

func TestASecretInAReplyIsNeverShownOrStored(t *testing.T) {
	t.Parallel()
	const scenario = `{'name': 'mine/key', 'steps': [
		{'call': 'iam.CreateUser', 'input': {'UserName': 'u-%{uid1}'}},
		{'call': 'iam.CreateAccessKey', 'input': {'UserName': 'u-%{uid1}'}, 'save': {'key': 'AccessKey.SecretAccessKey'}, 'checks': [CHECK]},
		{'call': 'ssm.PutParameter', 'input': {'Name': 'p-%{uid1}', 'Type': 'String', 'Value': 'is %{key}'}},
		{'call': 'ssm.GetParameter', 'input': {'Name': 'p-%{uid1}'}, 'checks': [LATER]}]}`
	const secret = "Zq3xT0p/s3cret+OfTheStandIn/AAAAbbbbCCCC"
	for _, c := range []struct{ check, later string }{
		{`{'name': 'a', 'path': 'AccessKey.SecretAccessKey'}`, ``},
		{`{'name': 'a', 'path': 'AccessKey.[SecretAccessKey]|@tostr'}`, ``},
		{``, `{'name': 'a', 'path': 'Parameter.Value'}`},
		{`{'name': 'a', 'path': 'AccessKey.SecretAccessKey', 'expect': 'another'}`, `{'name': 'b', 'path': 'Parameter.Value', 'expect': 1}`},
	} {
		s := newStandIn(t, 1)
		s.served = rewriting("CreateAccessKey", func(reply string) string {
			return regexp.MustCompile(`<SecretAccessKey>[^<]+`).ReplaceAllString(reply, "<SecretAccessKey>"+secret)
		})(s.served)
		s.write("mine/a.json", strings.NewReplacer("CHECK", c.check, "LATER", c.later).Replace(scenario))
		shown := s.parity(1, onAWS("record", "mine", "--verify=false", "--verbose", "--json", "recorded.json")...) +
			s.parity(1, onAWS("run", "mine", "--verbose", "--json", "results.json", "--junit", "-")...)
		s.says(s.files(".")["results.json"], "is [secret]")
		for _, text := range s.files(".") {
			shown += text
		}
		if strings.Contains(shown, secret[4:16]) {
			t.Errorf("with %v, the secret got out:\n%s", c, shown)
		}
	}
}
