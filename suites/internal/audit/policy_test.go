package audit

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var updatePolicy = flag.Bool("update-policy", false, "rewrite the statement Scenarios in "+policyFile)

const policyFile = "../../../docs/examples/record-policy.json"

type iamPolicy struct {
	Version   string
	Statement []struct {
		Sid, Effect string
		Action      []string
		Resource    []string `json:",omitempty"`
		NotResource []string `json:",omitempty"`
	}
}

func (p iamPolicy) allows(wanted func(action string) bool) bool {
	for _, statement := range p.Statement {
		if statement.Effect == "Allow" && slices.ContainsFunc(statement.Action, wanted) {
			return true
		}
	}
	return false
}

func TestThePolicyKeepsInStepWithTheSuites(t *testing.T) {
	t.Parallel()
	var policy iamPolicy
	text, err := os.ReadFile(policyFile)
	if err == nil {
		err = json.Unmarshal(text, &policy)
	}
	if err != nil {
		t.Fatal(err)
	}
	calls := calledBySuites(t)
	// Another statement allows every read, in fewer characters.
	read := regexp.MustCompile(`:(Describe|Get|List)`)
	own := slices.DeleteFunc(slices.Clone(calls), func(call string) bool { return !strings.HasPrefix(call, "cloudformation:") || read.MatchString(call) })
	if scenarios := &policy.Statement[0]; *updatePolicy {
		scenarios.Action = own
		text, _ = json.MarshalIndent(policy, "", "  ")
		if err := os.WriteFile(policyFile, append(text, '\n'), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if !slices.Equal(scenarios.Action, own) {
		t.Errorf("the suites call %v: run go test ./suites/internal/audit -run Policy -update-policy", own)
	}
	const managedPolicyLimit = 6144 // IAM does not count white space
	if size := len(strings.Join(strings.Fields(string(text)), "")); size > managedPolicyLimit {
		t.Errorf("%s has %d characters, and IAM takes %d", policyFile, size, managedPolicyLimit)
	}
	for _, call := range calls {
		if !policy.allows(func(action string) bool { matched, _ := path.Match(action, call); return matched }) {
			t.Errorf("%s does not allow %s", policyFile, call)
		}
	}
}

// calledBySuites gives the calls that the suites would make on AWS, as IAM actions.
func calledBySuites(t *testing.T) []string {
	called := map[string]bool{}
	// IAM counts Cloud Control's operations as CloudFormation's.
	asAction := strings.NewReplacer("cloudcontrol.", "cloudformation:", ".", ":")
	for _, s := range wholeSuite(t) {
		if slices.Contains(s.Labels, "needs:faults") || slices.Contains(s.Labels, "broken-on-aws") {
			continue
		}
		for _, c := range s.Calls {
			called[asAction.Replace(c.Operation)] = true
		}
	}
	delete(called, "http:PutResponse") // Its URL is signed already, so it needs no permission.
	if len(called) == 0 {
		t.Fatal("the suites did not run")
	}
	return slices.Sorted(maps.Keys(called))
}
