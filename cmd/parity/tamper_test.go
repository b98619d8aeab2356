package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cfn-parity/cfn-parity/emulator"
)

// tampering stands between the harness and an emulator, and spoils something.
type tampering func(next http.Handler) http.Handler

func serveTampered(names ...string) *httptest.Server {
	var handler http.Handler = emulator.New(emulator.Options{})
	for _, name := range names {
		handler = tamperings[name](handler)
	}
	return httptest.NewServer(handler)
}

// behind serves a fresh emulator behind the named tamperings, until the test ends.
func behind(t *testing.T, names ...string) *httptest.Server {
	server := serveTampered(names...)
	t.Cleanup(server.Close)
	return server
}

// serveAltered gives the URL of a fresh emulator behind tamperings that have no name.
func serveAltered(t *testing.T, alterations ...tampering) string {
	var handler http.Handler = emulator.New(emulator.Options{})
	for _, alter := range alterations {
		handler = alter(handler)
	}
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

var tamperings = map[string]tampering{
	"status":  replacing("DescribeStackResource", `<ResourceStatus>CREATE_COMPLETE<`, `<ResourceStatus>UPDATE_COMPLETE<`),
	"reason":  replacing("DescribeStackEvents", `User Initiated`, `Started by the user`),
	"missing": replacing("DescribeStacks", `<DisableRollback>false</DisableRollback>`, ``),
	"extra":   replacing("DescribeStacks", `</StackStatus>`, `</StackStatus><Description>uninvited</Description>`),
	"swapped": swapStackIDs,
	"reordered": rewriting("DescribeStackEvents", func(reply string) string {
		// The second and third newest events are the topic's last two.
		events := strings.SplitAfter(strings.Replace(reply, "<StackEvents>", "<StackEvents></member>", 1), "</member>")
		events[2], events[3] = events[3], events[2]
		return strings.Replace(strings.Join(events, ""), "<StackEvents></member>", "<StackEvents>", 1)
	}),
	"other-ids":  reshapeIDs,
	"queue-size": replacing("", `"MaximumMessageSize":"`, `"MaximumMessageSize":"9`),
	"flaky": func(next http.Handler) http.Handler {
		var calls atomic.Int32
		return rewriting("DescribeStackEvents", func(reply string) string {
			if calls.Add(1) == 1 {
				return strings.ReplaceAll(reply, "User Initiated", "?")
			}
			return reply
		})(next)
	},
	// Its operations outlast the first poll of a wait.
	"paced": func(http.Handler) http.Handler { return emulator.New(emulator.Options{Pace: 20 * time.Millisecond}) },
	"no-control": func(next http.Handler) http.Handler {
		routes := http.NewServeMux()
		routes.Handle("/", next)
		routes.Handle("/_parity/", http.NotFoundHandler())
		return routes
	},

	"hangs":      instead("DescribeStackEvents", hang),
	"resets":     instead("DescribeStackEvents", reset),
	"html":       instead("DescribeStackEvents", answering(http.StatusOK, "<!DOCTYPE html><html><body>Sign in</body></html>")),
	"broken-xml": instead("DescribeStackEvents", answering(http.StatusOK, "<DescribeStackEventsResponse><DescribeStackEventsResult><StackEv")),
	"500":        instead("DescribeStackEvents", answering(http.StatusInternalServerError, "Traceback (most recent call last)")),
	"huge":       instead("DescribeStackEvents", flood),
	"crowded": instead("DescribeStackEvents", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<R><DescribeStackEventsResult><StackEvents>", strings.Repeat("<member/>", 100_000), "</StackEvents></DescribeStackEventsResult></R>")
	}),
	"endless":   instead("DescribeStackEvents", answering(http.StatusOK, "<R><DescribeStackEventsResult><NextToken>more</NextToken></DescribeStackEventsResult></R>")),
	"unsettled": replacing("DescribeStacks", `<StackStatus>CREATE_COMPLETE<`, `<StackStatus>CREATE_IN_PROGRESS<`),
	"silent":    func(http.Handler) http.Handler { return http.HandlerFunc(hang) },
	"dies": func(next http.Handler) http.Handler {
		var stacks atomic.Int32
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if actionOf(r) == "CreateStack" {
				stacks.Add(1)
			}
			if stacks.Load() > 3 {
				reset(w, r)
			}
			next.ServeHTTP(w, r)
		})
	},
}

func hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // until then, the server does not notice the client leave
	<-r.Context().Done()
}

func reset(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func flood(w http.ResponseWriter, _ *http.Request) {
	for chunk := bytes.Repeat([]byte("<a>"), 1<<14); ; {
		if _, err := w.Write(chunk); err != nil {
			return
		}
	}
}

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func bodyOf(r *http.Request) string {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	return string(body)
}

func setBody(r *http.Request, body string) {
	r.Body, r.ContentLength = io.NopCloser(strings.NewReader(body)), int64(len(body))
}

func actionOf(r *http.Request) string {
	form, _ := url.ParseQuery(bodyOf(r))
	return form.Get("Action")
}

func instead(action string, other http.HandlerFunc) tampering {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if action == "" || actionOf(r) == action {
				other(w, r)
			} else {
				next.ServeHTTP(w, r)
			}
		})
	}
}

// rewriting changes the replies to one action, or with "" to all.
func rewriting(action string, rewrite func(reply string) string) tampering {
	return func(next http.Handler) http.Handler {
		return instead(action, func(w http.ResponseWriter, r *http.Request) {
			reply := httptest.NewRecorder()
			next.ServeHTTP(reply, r)
			maps.Copy(w.Header(), reply.Header())
			w.Header().Del("Content-Length")
			answering(reply.Code, rewrite(reply.Body.String()))(w, r)
		})(next)
	}
}

func replacing(action, old, replacement string) tampering {
	return rewriting(action, func(reply string) string { return strings.ReplaceAll(reply, old, replacement) })
}

func dropping(action, member string) tampering {
	return editing(action, "<"+member+">.*?</"+member+">", "")
}

// swapStackIDs makes DescribeStackResource give the newest stack's id, whichever was asked for.
func swapStackIDs(next http.Handler) http.Handler {
	member := regexp.MustCompile(`<StackId>.*?</StackId>`)
	var newest atomic.Value
	next = rewriting("CreateStack", func(reply string) string {
		newest.Store(member.FindString(reply))
		return reply
	})(next)
	return rewriting("DescribeStackResource", func(reply string) string {
		return member.ReplaceAllLiteralString(reply, newest.Load().(string))
	})(next)
}

// reshapeIDs shows every UUID in another shape, and takes it back in that shape.
func reshapeIDs(next http.Handler) http.Handler {
	uuid, reshaped := regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`), regexp.MustCompile(`ID[0-9A-FZ]{36}`)
	out := rewriting("", func(reply string) string {
		return uuid.ReplaceAllStringFunc(reply, func(id string) string { return "ID" + strings.ToUpper(strings.ReplaceAll(id, "-", "z")) })
	})(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := reshaped.ReplaceAllStringFunc(bodyOf(r), func(id string) string { return strings.ReplaceAll(strings.ToLower(id[2:]), "z", "-") })
		setBody(r, body)
		out.ServeHTTP(w, r)
	})
}
