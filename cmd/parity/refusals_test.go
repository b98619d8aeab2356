package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

// On someone else's emulator only a doubtful wording is advice. That a call is refused, and why, is not.
func TestOnlyTheWordingOfARefusalIsAdvice(t *testing.T) {
	t.Parallel()
	const (
		cycle    = "validation/a-resource-that-depends-on-itself-is-refused"
		manyTags = "quotas/a-stack-can-have-50-tags-and-no-more"
		retained = "deletion/nothing-can-be-retained-before-a-delete-has-failed"
	)
	faithful := func(next http.Handler) http.Handler { return next }
	for _, c := range []struct {
		name, scenario string
		target         tampering
		code, says     string
	}{
		{"a cycle that is refused", cycle, faithful, "0", "PASS"},
		{"a cycle that is accepted", cycle, correcting("DependsOn", "TemplateBody", `{"Resources": {"Loop": {"Type": "AWS::SNS::Topic"}}}`), "1", "F-VALID-15"},
		{"a cycle that is refused in other words", cycle, replacing("CreateStack", "Circular dependency between resources:", "These wait for each other:"), "0", "PASS"},
		{"a cycle that is refused for something else", cycle, refusingAsMissing("DependsOn"), "1", "F-VALID-15"},

		{"51 tags that are refused", manyTags, faithful, "0", "PASS"},
		{"51 tags that are refused for something else", manyTags, refusingAsMissing("Tags.member.51."), "1", "F-READ-19"},
		{"51 tags that are refused as every update is", manyTags, instead("UpdateStack", refusing("Tags cannot be updated")), "1", "F-READ-05"},

		{"an early retain that is refused in other words", retained, replacing("DeleteStack", "When you delete a stack", "Sorry"), "0", "PASS"},
		{"an early retain that is accepted", retained, correcting("RetainResources", "RetainResources.member.1", ""), "1", "F-DELETE-05"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			ended := execute(t, "parity", "run", "--target", serveAltered(t, c.target), unprobed(), "--focus", "^"+c.scenario+"$")

			ended.requireCode(t, c.code)
			if !strings.Contains(ended.stdout, c.says) {
				t.Errorf("the output lacks %q:\n%s", c.says, ended.stdout)
			}
		})
	}
}

// correcting gives a member another value, or none, in the requests that hold a text.
func correcting(text, member, value string) tampering {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if body := bodyOf(r); strings.Contains(body, text) {
				form, _ := url.ParseQuery(body)
				if form.Del(member); value != "" {
					form.Set(member, value)
				}
				setBody(r, form.Encode())
			}
			next.ServeHTTP(w, r)
		})
	}
}

// refusingAsMissing answers the requests that hold a text as if their stack did not exist.
func refusingAsMissing(text string) tampering {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if body := bodyOf(r); strings.Contains(body, text) {
				form, _ := url.ParseQuery(body)
				refusing("Stack ["+form.Get("StackName")+"] does not exist")(w, r)
			} else {
				next.ServeHTTP(w, r)
			}
		})
	}
}
