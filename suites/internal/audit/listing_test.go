package audit

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/cfn-parity/cfn-parity/emulator"
)

// The target lists the deleted stack on its second page, and has a third, as an account with a past does.
func TestDeletedStacksAreListedOnlyAsFarAsNeeded(t *testing.T) {
	server := emulator.New(emulator.Options{})
	target := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		form, _ := url.ParseQuery(string(body))
		if form.Get("Action") != "ListStacks" || form.Get("StackStatusFilter.member.1") == "CREATE_COMPLETE" {
			server.ServeHTTP(w, r)
			return
		}
		next := "third"
		switch token := form.Get("NextToken"); token {
		case "":
			next = "second"
			form.Set("StackStatusFilter.member.1", "IMPORT_COMPLETE") // so the page is empty
		case "third":
			t.Errorf("the %s page was read", token)
		}
		form.Del("NextToken")
		r.Body, r.ContentLength = io.NopCloser(strings.NewReader(form.Encode())), int64(len(form.Encode()))
		page := httptest.NewRecorder()
		server.ServeHTTP(page, r)
		_, _ = io.WriteString(w, strings.Replace(page.Body.String(), "</ListStacksResult>", "<NextToken>"+next+"</NextToken></ListStacksResult>", 1))
	})

	all := runAgainst(t, target, "suites", "--focus", "^deletion/a-deleted-stack-stays-in-liststacks")

	if all[0].Outcome != "match" {
		t.Errorf("the scenario is %s: %+v", all[0].Outcome, all[0].Differences)
	}
}
