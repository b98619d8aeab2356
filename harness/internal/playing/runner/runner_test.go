package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

// newQueue gives a queue, and the names of the results that it keeps. Keeping one gives the error refusal.
func newQueue(t *testing.T, refusal error) (*sharedQueue, *[]string) {
	ctx, cancel := context.WithCancelCause(t.Context())
	kept := new([]string)
	return &sharedQueue{ctx: ctx, cancel: cancel, unclaimed: map[string]*scenario.Definition{"a": {}, "b": {}, "taken": {}}, finished: func(s result.Scenario) error {
		*kept = append(*kept, s.Name)
		return refusal
	}}, kept
}

func TestTheFirstErrorEndsTheRunAndItsResultIsKept(t *testing.T) {
	died, stalled := errors.New("died"), errors.New("stalled")
	for name, c := range map[string]struct{ fatal, refusal, cause error }{
		"no error":             {nil, nil, nil},
		"from the scenario":    {died, nil, died},
		"from keeping results": {nil, stalled, stalled},
		"from both":            {died, stalled, died},
	} {
		q, kept := newQueue(t, c.refusal)
		q.handIn(result.Scenario{Name: "a"}, c.fatal)
		if cause, goesOn := context.Cause(q.ctx), q.claim("b"); !errors.Is(cause, c.cause) || goesOn != (c.cause == nil) || len(*kept) != 1 {
			t.Errorf("%s: ended by %v, goes on: %t, kept %q", name, cause, goesOn, *kept)
		}
	}
}

func TestAnAbandonedScenarioHandsInNothing(t *testing.T) {
	q, kept := newQueue(t, nil)
	q.close()
	q.handIn(result.Scenario{Name: "late"}, nil)
	NewWithT(t).Expect(*kept).To(BeEmpty())
}

func TestServeWorker(t *testing.T) {
	const claimA, finishA = `{"Claim": "a"}`, `{"Finished": {"name": "a"}}`
	for name, c := range map[string]struct{ said, answers, kept, held string }{
		"nothing":                   {"", "", "", ""},
		"a whole scenario":          {claimA + finishA, "true", "a", ""},
		"another process's":         {`{"Claim": "taken"}`, "false", "", ""},
		"the same one again":        {claimA + finishA + claimA, "true false", "a", ""},
		"silence with one in hand":  {claimA + finishA + `{"Claim": "b"}`, "true true", "a", "b"},
		"silence within its result": {claimA + finishA[:15], "true", "", "a"},
	} {
		q, kept := newQueue(t, nil)
		q.claim("taken")
		var answers strings.Builder
		held := serveWorker(q, &answers, strings.NewReader(c.said))
		got := []string{strings.Join(strings.Fields(answers.String()), " "), strings.Join(*kept, " "), held}
		NewWithT(t).Expect(got).To(Equal([]string{c.answers, c.kept, c.held}), name)
	}
}

func TestWhatEndsAWorkerEndsTheRunForTheSameReason(t *testing.T) {
	signalled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct {
		ctx                         context.Context
		fatal                       error
		ends, unusable, interrupted bool
	}{
		"nothing":              {ctx: t.Context()},
		"a bad snapshot":       {ctx: t.Context(), fatal: errors.New("malformed"), ends: true},
		"a dead target":        {ctx: t.Context(), fatal: fmt.Errorf("%w: gone", target.ErrUnusable), ends: true, unusable: true},
		"a signal to it alone": {ctx: signalled, ends: true, interrupted: true},
	} {
		var pipe bytes.Buffer
		parentQueue{ctx: c.ctx, out: json.NewEncoder(&pipe)}.handIn(result.Scenario{Name: "a"}, c.fatal)
		q, kept := newQueue(t, nil)
		serveWorker(q, new(bytes.Buffer), &pipe)
		cause := context.Cause(q.ctx)
		if (cause != nil) != c.ends || errors.Is(cause, target.ErrUnusable) != c.unusable || errors.Is(cause, ErrInterrupted) != c.interrupted || len(*kept) != 1 {
			t.Errorf("%s: ended by %v, kept %q", name, cause, *kept)
		}
	}
}

func TestAPanicOfTheHarnessEndsTheRunWithItsCause(t *testing.T) {
	perform := func(context.Context, *scenario.Definition) (result.Scenario, error) { panic("out of order") }
	finished, fatal := performOrReport(t.Context(), perform, &scenario.Definition{ID: "a"})
	if finished.Name != "a" || finished.Outcome != result.Error || fatal == nil || !strings.Contains(fatal.Error(), "out of order") {
		t.Errorf("got %+v, %v", finished, fatal)
	}
}
