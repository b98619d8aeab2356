package audit

import (
	"bytes"
	"html"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cfn-parity/cfn-parity/emulator"
)

// proof is how a scenario shows that a call was refused for the reason that it claims.
type proof string

const (
	byWord   proof = "a word"
	byCode   proof = "a code"
	byTwin   proof = "a twin"
	unproven proof = "nothing"
)

func TestEveryRefusalIsShownToBeForItsReason(t *testing.T) {
	t.Parallel()
	counts := map[proof]int{}
	for _, s := range wholeSuite(t) {
		if s.Outcome == "error" {
			t.Errorf("%s could not be checked: %s", s.Name, s.Reason)
		}
		for _, i := range s.refusals() {
			found := s.proofOf(i)
			if counts[found]++; found == unproven {
				t.Errorf("%s: call %d, %s, could be refused for any reason: see Refusals in docs/scenarios.md", s.Name, i+1, s.Calls[i].Operation)
			}
		}
	}
	if len(counts) == 0 {
		t.Error("no call was refused")
	}
	t.Logf("refusals, by what shows their reason: %v", counts)
}

// otherReason keeps the words that many refusals share, and the stack's name.
func otherReason(stack string) string {
	return "Template format error: Template error: 1 validation error detected: Stack [" + stack + "] is unwell"
}

// refusingForOtherReasons is an emulator whose CloudFormation refuses the right calls
// with the wrong errors.
func refusingForOtherReasons() http.Handler {
	next := emulator.New(emulator.Options{StrictReferences: true})
	code, message := regexp.MustCompile(`<Code>\w+</Code>`), regexp.MustCompile(`(?s)<Message>.*</Message>`)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(request))
		reply := httptest.NewRecorder()
		next.ServeHTTP(reply, r)

		body := reply.Body.String()
		if reply.Code/100 == 4 && strings.Contains(r.Header.Get("Authorization"), "/cloudformation/") {
			form, _ := url.ParseQuery(string(request))
			other := otherReason(form.Get("StackName"))
			body = code.ReplaceAllLiteralString(body, "<Code>ValidationError</Code>")
			body = message.ReplaceAllLiteralString(body, "<Message>"+html.EscapeString(other)+"</Message>")
			reply.Header().Del("Content-Length")
		}
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		_, _ = io.WriteString(w, body)
	})
}

// refusals gives the places of the scenario's own calls that CloudFormation refused as
// expected, and of those to any service that should have been refused.
func (s played) refusals() []int {
	var places []int
	for i, c := range s.Calls {
		_, missed := s.missedRefusal(i)
		_, unwanted := s.differenceAt(i, "unexpected-error")
		if missed || c.Reply.Error != nil && !unwanted && c.isStep() && strings.HasPrefix(c.Operation, "cloudformation.") {
			places = append(places, i)
		}
	}
	return places
}

func (c call) isStep() bool { return !c.Wait && !c.Cleanup }

// proofOf goes by a play in which every refusal was for another reason.
func (s played) proofOf(refusal int) proof {
	failedAt := func(path string) bool {
		return slices.ContainsFunc(s.Differences, func(d difference) bool {
			return d.Call == refusal+1 && !d.Advice && strings.HasPrefix(d.Path, path)
		})
	}
	word, code := failedAt("Error.Message"), failedAt("Error.Code")
	if wanted, missed := s.missedRefusal(refusal); missed {
		stack, _ := s.Calls[refusal].Input["StackName"].(string)
		word, code = wanted.rulesOut("Error.Message", otherReason(stack)), wanted.rulesOut("Error.Code", "ValidationError")
	}
	switch {
	case word:
		return byWord
	case code:
		return byCode
	case slices.ContainsFunc(slices.Concat(s.Calls[:refusal], s.Calls[refusal+1:]), s.Calls[refusal].hasTwin):
		return byTwin
	}
	return unproven
}
