package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// CloudFormation creates resources with the recorder's permissions. The calls that the scenarios make
// themselves are checked in suites/internal/audit, which plays them all anyway.
func TestThePolicyCoversTheServicesThatTheSuitesCreateIn(t *testing.T) {
	if !*full {
		t.Skip("it plays every scenario: give -full")
	}
	const policyFile = "../../docs/examples/record-policy.json"
	allowed := gjson.Get(contentOf(t, policyFile), `Statement.#(Effect=="Allow")#.Action|@flatten`).Array()
	plan, created := newStandIn(t, 1).parity(0, "record", "--target", "aws", "--dry-run"), map[string]bool{}
	for _, match := range regexp.MustCompile(`AWS::(\w+)::`).FindAllStringSubmatch(plan, -1) {
		created[strings.Replace(strings.ToLower(match[1]), "stepfunctions", "states", 1)] = true // as IAM names it
	}
	delete(created, "cdk") // AWS::CDK::Metadata exists only in its stack
	for service := range created {
		if !slices.ContainsFunc(allowed, func(action gjson.Result) bool { return strings.HasPrefix(action.Str, service+":") }) {
			t.Errorf("%s allows nothing in %s, whose resources the suites create", policyFile, service)
		}
	}
}
