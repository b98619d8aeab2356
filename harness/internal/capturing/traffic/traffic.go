package traffic

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws/retry"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/httpcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/lag"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// The limits of one capture. Polls count as calls. Assets count only as their stand-ins.
const (
	maxCalls = 20_000
	maxBytes = 128 << 20
)

// ErrFull says what became of the calls past those limits.
var ErrFull = fmt.Errorf("a capture holds at most %d calls and %d MiB, so the command's later calls were passed on and left out", maxCalls, maxBytes>>20)

// ListEvents is the operation whose replies a capture shortens: see [Capture.Histories].
const ListEvents = "cloudformation.DescribeStackEvents"

type document = map[string]any

// Capture is what a command did.
type Capture struct {
	Identity transcript.Identity
	// Calls are in the order of their answers. Those that were throttled, met a server's error or lagged are not among them.
	Calls []transcript.Call
	// Omitted counts the calls that were passed on and cannot be replayed.
	Omitted map[Omission]int
	// Earlier has the stacks that were there before the command first named them.
	Earlier []*EarlierStack
	// Objects has the templates, and stand-ins for the code, that were in S3 before the command used them.
	Objects map[Object]any
	// Histories has each stack's events, newest first, by its id. Tools ask for the same ones again
	// and again, so a reply among Calls keeps only its newest.
	Histories map[string][]any
	// Unread names the stacks whose events could not be read.
	Unread []string
	// Full says that a limit was reached, and that later calls were only passed on.
	Full bool
}

// Omission is an operation, and why a call of it is not in the scenario.
type Omission struct{ Operation, Why string }

// Log gathers a capture. It is safe for concurrent use.
type Log struct {
	target *target.Target
	// lookUps has a sync.Once for each stack's name and each Object that has been met.
	lookUps sync.Map

	mu           sync.Mutex
	capture      Capture
	calls, bytes int
}

// NewLog starts a capture of calls to a target.
func NewLog(t *target.Target) *Log {
	return &Log{target: t, capture: Capture{
		Identity: t.Identity, Omitted: map[Omission]int{}, Objects: map[Object]any{}, Histories: map[string][]any{},
	}}
}

// Sending notes a request, and gives a function for its response. Past a limit it keeps nothing
// more. It never refuses, since that could stop a real deployment half way.
func (l *Log) Sending(ctx context.Context, request *httpcall.Request) (answered func(*httpcall.Response)) {
	if !l.admit() {
		return func(*httpcall.Response) {}
	}
	call, err := httpcall.Read(request, keptOf)
	why := ""
	switch {
	case err != nil:
		why = err.Error()
	case request.Region != l.target.Identity.Region && request.Service != "iam" && request.Service != "sts":
		why = "a scenario plays in one region, and this went to another"
	}
	if why != "" {
		return func(*httpcall.Response) { l.omit(call.Operation, why) }
	}
	l.lookAround(ctx, call)
	return func(response *httpcall.Response) { l.answered(call, response) }
}

func (l *Log) admit() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls++
	l.capture.Full = l.calls > maxCalls || l.bytes > maxBytes
	return !l.capture.Full
}

func (l *Log) omit(operation, why string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.capture.Omitted[Omission{operation, why}]++
}

func (l *Log) answered(call sdkcall.Request, response *httpcall.Response) {
	if call.Operation == "s3.GetObject" && response.Status < http.StatusMultipleChoices {
		response = &httpcall.Response{Status: response.Status, Header: response.Header, Body: []byte(keptText(response.Body))}
	}
	reply, err := httpcall.Reply(call, response)
	switch failure := reply.Failure(); {
	case err != nil || response.Partial:
		l.omit(call.Operation, "the SDK cannot send the request, or read the reply")
	case failure != nil && failure.NotImplemented():
		l.omit(call.Operation, "the target does not implement it")
	case failure != nil && isTransient(failure):
		l.omit(call.Operation, "the target throttled it, or had an error of its own")
	case call.Operation == ListEvents && call.Input["NextToken"] != nil: // Finish reads the whole history
	default:
		if listed, _ := reply["StackEvents"].([]any); call.Operation == ListEvents && failure == nil {
			reply = sdkcall.Reply{"StackEvents": slices.Clone(listed[:min(1, len(listed))])}
		}
		kept := transcript.Call{Operation: call.Operation, Input: call.Input, Reply: reply}
		l.keep(kept, func(c *Capture) { c.Calls = append(c.Calls, kept) })
	}
}

// isTransient reports whether a refusal is one that an SDK retries, and so no answer to the call.
func isTransient(failure *sdkcall.Failure) bool {
	_, throttled := retry.DefaultThrottleErrorCodes[failure.Code]
	throttled = throttled && !strings.HasPrefix(failure.Code, "LimitExceeded") // in CloudFormation that is a quota
	return throttled || failure.HTTPStatus >= http.StatusInternalServerError || failure.HTTPStatus == http.StatusTooManyRequests
}

// keep changes the capture, and counts a value against its limit.
func (l *Log) keep(value any, add func(*Capture)) {
	size := len(result.JSON(value))
	l.mu.Lock()
	defer l.mu.Unlock()
	l.bytes += size
	add(&l.capture)
}

// Finish reads the stacks' events, for as long as ctx lasts, and gives the capture.
func (l *Log) Finish(ctx context.Context) *Capture {
	l.mu.Lock()
	capture := l.capture
	capture.Omitted, capture.Objects = maps.Clone(capture.Omitted), maps.Clone(capture.Objects)
	l.mu.Unlock()
	if l.target.Kind == target.KindAWS { // where an emulator shows no change after an update, that is its answer
		ctx = capture.dropStale(ctx)
	}
	l.readHistories(ctx, &capture)
	return &capture
}

// read gives nil if the call fails. A capture does without what it may not read.
func (l *Log) read(ctx context.Context, operation string, input document) document {
	request, err := sdkcall.Named(operation, input)
	if err != nil {
		return nil
	}
	reply, err := lag.Do(ctx, l.target, request, l.target.Clients.Do)
	if err != nil || reply.Failure() != nil {
		return nil
	}
	return reply
}

// pages adapts [Log.read] to fetch the pages of a listing.
func (l *Log) pages(ctx context.Context, operation string) sdkcall.FetchPage {
	return func(input document) (document, error) {
		if page := l.read(ctx, operation, input); page != nil {
			return page, nil
		}
		return nil, fmt.Errorf("%s failed", operation)
	}
}
