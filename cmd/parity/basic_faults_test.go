package main

import (
	"crypto/rand"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cfn-parity/cfn-parity/emulator"
)

var wholeSuite = flag.Bool("whole-suite", false, "run every built-in scenario behind each of the commonest broken basics")

func TestABasicFaultFailsFewOfAllTheScenarios(t *testing.T) {
	if !*wholeSuite {
		t.Skip("it runs the suites many times: give -whole-suite")
	}
	const most = 15
	for _, fault := range []string{"names-for-changes", "path-style-only", "no-fifo-rule", "no-creation-policy", "no-pattern-rule", "no-parameter-names"} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			server := httptest.NewServer(tamperings[fault](emulator.New(emulator.Options{StrictReferences: true})))
			defer server.Close()

			// The built-in emulator's name brings its markers, which excuse its own differences from AWS.
			run := runSuites(t, server, "--target-name", "embedded")

			run.requireCode(t, "1")
			blocked := run.names(`blocked.scenario%"basics/*"`)
			passed := slices.Concat(blocked, run.names(`outcome=="match"`), run.names(`outcome=="known-gap"`), run.names(`outcome=="skipped"`))
			failed := slices.DeleteFunc(run.names(`name%"*"`), func(name string) bool { return slices.Contains(passed, name) })
			t.Logf("of %d scenarios, %d take another way, %d are blocked and %d fail: %v",
				run.results.Get("score.total").Int(), len(run.names("avoided.#>0")), len(blocked), len(failed), failed)
			if len(failed) > most {
				t.Errorf("more than %d fail:\n%s", most, run.stdout)
			}
		})
	}
}

// These tamperings each give the emulator one broken basic that real emulators have.
func init() {
	for name, fault := range map[string]tampering{
		"names-for-changes": refusingIDs(func(action string) bool { return !isRead(action) }),
		"names-for-reads":   refusingIDs(isRead),
		"ignores-delete-by-id": editingForms(func(form url.Values) {
			if form.Get("Action") == "DeleteStack" && strings.HasPrefix(form.Get("StackName"), "arn:") {
				form.Set("StackName", "no-such-stack")
			}
		}),
		"path-style-only":    editingTemplates(`(https://parity-[\w-]+)\.s3\.`, "$1-is-not-a-host.s3."),
		"no-fifo-rule":       editingTemplates(`"FifoTopic":true,("TopicName":"[\w-]+-(?:unsuffixed|value)\d+")`, "$1"),
		"no-topic-rules":     editingTemplates(`(?:"FifoTopic":true,)?("TopicName":"[\w-]+-(?:unsuffixed|value)\d+)(?:\.dot)?"`, `$1"`),
		"no-queue-rule":      editingTemplates(`"FifoQueue":true,("QueueName":"[\w-]+")`, "$1"),
		"no-pattern-rule":    editingTemplates(`"AllowedPattern":"[^"]+",("Name":"[\w-]+","Type":"String","Value":"letters")`, "$1"),
		"no-parameter-names": editingTemplates(`("Properties":\{)("Type":"String","Value")`, `$1"Name":"no name!",$2`),
		// Without its policy or its handle, a wait condition is complete at once.
		"no-creation-policy": editingTemplates(`"CreationPolicy":\{"ResourceSignal":\{[^}]*\}\},`, ""),
		"no-handle-waits":    editingTemplates(`"Handle":\{"Ref":"\w+"\},("Timeout":"600")`, "$1"),
		"drops-blockers": func(next http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.Method != http.MethodPut || !strings.HasSuffix(r.URL.Path, "/blocker") {
					next.ServeHTTP(w, r)
				}
			})
		},
		"no-change-sets": lacking("CreateChangeSet", "DescribeNothingAtAll"),
		"no-updates":     instead("UpdateStack", refusing("Updates are not ready")),
	} {
		tamperings[name] = fault
	}
}

func isRead(action string) bool {
	return strings.HasPrefix(action, "Describe") || strings.HasPrefix(action, "List") || strings.HasPrefix(action, "Get")
}

func refusing(message string) http.HandlerFunc {
	return answering(http.StatusBadRequest, `<ErrorResponse xmlns="http://cloudformation.amazonaws.com/doc/2010-05-15/"><Error><Type>Sender</Type>`+
		"<Code>ValidationError</Code><Message>"+message+"</Message></Error><RequestId>"+rand.Text()+"</RequestId></ErrorResponse>")
}

func refusingIDs(in func(action string) bool) tampering {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			form, _ := url.ParseQuery(bodyOf(r))
			if id := form.Get("StackName"); strings.HasPrefix(id, "arn:") && in(form.Get("Action")) {
				refusing("Stack ["+id+"] does not exist")(w, r)
			} else {
				next.ServeHTTP(w, r)
			}
		})
	}
}

func editingForms(edit func(url.Values)) tampering {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if form, _ := url.ParseQuery(bodyOf(r)); r.Method == http.MethodPost && form.Has("Action") {
				edit(form)
				setBody(r, form.Encode())
			}
			next.ServeHTTP(w, r)
		})
	}
}

// editingTemplates changes templates and their URLs, in any member of a request or on the way to S3.
func editingTemplates(expression, replacement string) tampering {
	return func(next http.Handler) http.Handler {
		found := regexp.MustCompile(expression)
		next = editingForms(func(form url.Values) {
			for member := range form {
				form.Set(member, found.ReplaceAllString(form.Get(member), replacement))
			}
		})(next)
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if body := bodyOf(r); r.Method == http.MethodPut && found.MatchString(body) {
				r.Header.Del("X-Amz-Checksum-Crc32")
				setBody(r, found.ReplaceAllString(body, replacement))
			}
			next.ServeHTTP(w, r)
		})
	}
}

// lacking refuses operations in JSON, which the SDK cannot read as an error of this API.
func lacking(actions ...string) tampering {
	return func(next http.Handler) http.Handler {
		for _, action := range actions {
			body := fmt.Sprintf(`{"__type":"NoSuchThing","message":"Action %s is not supported for service cloudformation"}`, action)
			next = instead(action, answering(http.StatusBadRequest, body))(next)
		}
		return next
	}
}
