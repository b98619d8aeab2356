package pagetest

import (
	"bytes"
	"html"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"

	"github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
)

// awkward is what the flawed target gives as an output. It means something in HTML and in a script.
const awkward = `</template></script><img src=x onerror="document.title='ran'"> &amp; 😀 value`

// declareScenarios declares ones that all match on the built-in emulator. [flawed] knows each by its logical ids.
func declareScenarios() {
	firm := Fact{ID: "T-1", Grade: Documented, Source: "this test", Says: "The events come so."}
	weak := Fact{ID: "T-2", Grade: Rumoured, Source: "this test", Says: "So they say."}
	const started, initiated, created = "CREATE_IN_PROGRESS", "Resource creation Initiated", "CREATE_COMPLETE"
	reworded := func(fact Fact) func(*Run) {
		return func(s *Run) {
			s.Expect(fact, Create(s, Resources{"Reworded": Topic()}).Events().Of("Reworded")).To(Sequence(started, Status(started, initiated), created))
		}
	}
	ginkgo.Describe("events", Area("events"), func() {
		Scenario("dropped", func(s *Run) {
			stack := Create(s, Resources{"Dropped": SSMParameter("one")})
			stack.Update(Resources{"Dropped": SSMParameter("two")})
			stack.Delete()
			s.Expect(firm, stack.Events().Of("Dropped")).To(Sequence(
				started, Status(started, initiated), created, "UPDATE_IN_PROGRESS", "UPDATE_COMPLETE", "DELETE_IN_PROGRESS", "DELETE_COMPLETE"))
		})
		Scenario("reworded", reworded(firm))
		Scenario("rumoured", reworded(weak))
		Scenario("in order", func(s *Run) {
			stack := Create(s, Resources{"Before": Topic(), "After": Topic().After("Before")})
			s.Expect(firm, stack.Events()).To(InOrder(Event("Before", created), Event("After", started), Event(stack.Name, created)))
		})
		Scenario("including", func(s *Run) {
			stack := Create(s, Resources{"Unfinished": Topic()})
			s.Expect(firm, stack.Events()).To(Including(Event(stack.Name, created), Event("Unfinished", created)))
		})
		Scenario("excluding", func(s *Run) {
			stack := Create(s, Resources{"Kept": Handle().Attr("DeletionPolicy", "Retain"), "Gone": Handle().After("Kept")})
			stack.Delete()
			s.Expect(firm, stack.Events().Latest()).To(Including(Event("Gone", "DELETE_COMPLETE")), Excluding(Event("Kept", "DELETE_COMPLETE")))
		})
		Scenario("recorded", func(s *Run) { s.Snapshot("events", Create(s, Resources{"Reworded": Topic()}).Events()) })
	})
	ginkgo.Describe("stacks", Area("stacks"), func() {
		Scenario("failed update", func(s *Run) {
			stack := Create(s, Resources{"Good": Topic()})
			stack.Update(Resources{"Good": Topic(), "Bad": FailingTopic(s)}, EndsIn("UPDATE_ROLLBACK_COMPLETE", firm))
			s.Snapshot("stack", stack.Describe())
		})
		Scenario("failed nested delete", func(s *Run) {
			parent := Create(s, Resources{"Child": Nested(s, Resources{"Bucket": Bucket()})})
			PutObject(s, parent.Child("Child").PhysicalID("Bucket"), "lost-object", "text")
			parent.Delete(EndsIn("DELETE_FAILED", firm))
		})
		Scenario("output", func(s *Run) {
			stack := Create(s, Sections{"Resources": Resources{"Handle": Handle()}, "Outputs": Map{"Url": Map{"Value": "😀 the plain value"}}})
			s.Expect(firm, stack.Describe().At(`Outputs.#(OutputKey=="Url").OutputValue`)).To(Be("😀 the plain value"))
		})
		Scenario("stops early", func(s *Run) {
			s.Snapshot("stack", Create(s, Resources{"Unwelcome": Handle()}).Describe())
		})
		Scenario("plain", func(s *Run) { Create(s, Resources{"Handle": Handle()}) })
	})
}

// flawed gives an emulator one fault for each scenario.
func flawed(next http.Handler) http.Handler {
	event := regexp.MustCompile(`(?s)<member>.*?</member>`)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(request))
		if strings.HasSuffix(r.URL.Path, "/lost-object") {
			return
		}
		if bytes.Contains(request, []byte("Unwelcome")) {
			w.WriteHeader(http.StatusBadRequest)
			_, _ = io.WriteString(w, "<ErrorResponse><Error><Code>ValidationError</Code><Message>Not today.</Message></Error></ErrorResponse>")
			return
		}
		recorded := httptest.NewRecorder()
		next.ServeHTTP(recorded, r)
		reply := strings.NewReplacer(
			">UPDATE_ROLLBACK_COMPLETE<", ">UPDATE_ROLLBACK_FAILED<", "the plain value<", html.EscapeString(awkward)+"<",
		).Replace(recorded.Body.String())
		if strings.Contains(reply, "<StackEvents>") {
			reply = event.ReplaceAllStringFunc(reply, flawedEvent)
		}
		maps.Copy(w.Header(), recorded.Header())
		if r.Method != http.MethodHead {
			w.Header().Del("Content-Length")
		}
		w.WriteHeader(recorded.Code)
		_, _ = io.WriteString(w, reply)
	})
}

func flawedEvent(event string) string {
	has := func(value string) bool { return strings.Contains(event, ">"+value+"<") }
	switch {
	case has("Dropped") && has("CREATE_IN_PROGRESS") && !has("Resource creation Initiated"), has("Unfinished") && has("CREATE_COMPLETE"):
		return ""
	case has("Reworded"):
		return strings.ReplaceAll(event, "Resource creation Initiated", "On its way")
	}
	return strings.NewReplacer(">Before<", ">After<", ">After<", ">Before<", ">DELETE_SKIPPED<", ">DELETE_COMPLETE<").Replace(event)
}
