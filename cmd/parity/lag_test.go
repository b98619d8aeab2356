package main

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/cfn-parity/cfn-parity/emulator"
)

// lagging serves an emulator whose reads lag. Before each operation on a stack, it keeps what some
// reads would answer, and it gives each of those answers once afterwards.
type lagging struct {
	inner http.Handler
	// reads are the operations that lag. skip is how many fresh answers come before the stale one.
	reads []string
	skip  int

	mu    sync.Mutex
	kept  map[string]*staleReply // by operation and stack name
	names map[string][]string    // the stacks of each change set and refactor
	given atomic.Int64
}

type staleReply struct {
	*httptest.ResponseRecorder
	skip int
}

func newLagging(inner http.Handler, skip int, reads ...string) *lagging {
	return &lagging{inner: inner, reads: reads, skip: skip, kept: map[string]*staleReply{}, names: map[string][]string{}}
}

func keyOfRead(action, stack string) string {
	if action == "ListExports" {
		return action
	}
	return action + " " + stack
}

func nameOfStack(nameOrID string) string {
	if parts := strings.Split(nameOrID, "/"); len(parts) == 3 {
		return parts[1]
	}
	return nameOrID
}

func (l *lagging) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	ask := func(form []byte) *httptest.ResponseRecorder {
		again, reply := r.Clone(r.Context()), httptest.NewRecorder()
		again.Body, again.ContentLength = io.NopCloser(bytes.NewReader(form)), int64(len(form))
		l.inner.ServeHTTP(reply, again)
		return reply
	}
	form, _ := url.ParseQuery(string(body))
	action := form.Get("Action")
	l.mu.Lock()
	stacks := append(stacksIn(form), l.names[form.Get("ChangeSetName")+form.Get("StackRefactorId")]...)
	l.mu.Unlock()
	stack, before := strings.Join(stacks[:min(1, len(stacks))], ""), map[string]*staleReply{}
	if slices.Contains([]string{"UpdateStack", "ExecuteChangeSet", "DeleteStack", "ExecuteStackRefactor"}, action) {
		before = l.answersNow(stacks, ask)
	}
	reply := l.stale(keyOfRead(action, stack), form)
	if reply == nil {
		reply = ask(body)
	}
	l.mu.Lock()
	if reply.Code == http.StatusOK {
		maps.Copy(l.kept, before)
	}
	if made := planID.FindStringSubmatch(reply.Body.String()); made != nil && strings.HasPrefix(action, "Create") {
		l.names[made[1]] = stacks
	}
	if action == "CreateStack" || action == "CreateChangeSet" {
		maps.DeleteFunc(l.kept, func(key string, _ *staleReply) bool { return strings.HasSuffix(key, " "+stack) || key == "ListExports" })
	}
	l.mu.Unlock()
	maps.Copy(w.Header(), reply.Header())
	w.WriteHeader(reply.Code)
	_, _ = w.Write(reply.Body.Bytes())
}

var planID = regexp.MustCompile(`<(?:StackRefactor)?Id>([^<]+)`)

func stacksIn(form url.Values) (names []string) {
	for key := range form {
		if key == "StackName" || strings.HasPrefix(key, "StackDefinitions.") && strings.HasSuffix(key, ".StackName") {
			names = append(names, nameOfStack(form.Get(key)))
		}
	}
	return names
}

func (l *lagging) answersNow(stacks []string, ask func(form []byte) *httptest.ResponseRecorder) map[string]*staleReply {
	answers := map[string]*staleReply{}
	for _, stack := range stacks {
		for _, read := range l.reads {
			reply := ask([]byte(url.Values{"Action": {read}, "StackName": {stack}}.Encode()))
			// An old first page would lead to later pages that do not fit it.
			if reply.Code == http.StatusOK && !strings.Contains(reply.Body.String(), "<NextToken>") {
				answers[keyOfRead(read, stack)] = &staleReply{reply, l.skip}
			}
		}
	}
	return answers
}

func (l *lagging) stale(key string, form url.Values) *httptest.ResponseRecorder {
	l.mu.Lock()
	defer l.mu.Unlock()
	kept := l.kept[key]
	if kept == nil || form.Has("NextToken") {
		return nil
	}
	if kept.skip--; kept.skip >= 0 {
		return nil
	}
	delete(l.kept, key)
	l.given.Add(1)
	return kept.ResponseRecorder
}

func TestTheSuitesPassThoughReadsLag(t *testing.T) {
	t.Parallel()
	for name, lags := range map[string]*lagging{
		"the first look is stale":     newLagging(emulator.New(emulator.Options{StrictReferences: true}), 0, "DescribeStacks"),
		"a later look goes back":      newLagging(emulator.New(emulator.Options{StrictReferences: true}), 1, "DescribeStacks"),
		"events and exports are late": newLagging(emulator.New(emulator.Options{StrictReferences: true}), 0, "DescribeStackEvents", "ListExports"),
	} {
		t.Run(name, func(t *testing.T) {
			server := httptest.NewServer(lags)
			defer server.Close()
			s := newStandIn(t, 1)
			s.program = "parity"
			s.parity(0, "run", "--target", server.URL, "--target-name", "embedded", unprobed(), emulatorPasses, "--shard", sized("1/24", "1/1"))
			if lags.given.Load() < 10 {
				t.Errorf("only %d replies were stale", lags.given.Load())
			}
		})
	}
}
