package sdkcall

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/xmltree"
)

// The limits of one reply. CloudFormation's own pages end at 1 MB. Each value may
// become a difference, which takes far more memory than its few bytes.
const (
	MaxReplyBytes  = 16 << 20
	MaxReplyValues = 100_000
	// MaxReplyDepth bounds the nesting of XML or JSON, since the SDK keeps a frame for each level.
	MaxReplyDepth = 200
)

var errTooLarge = errors.New("the limit is 16 MiB, 100,000 values, or 200 levels of nesting")

// Bounded wraps an HTTP client so that every reply is read whole, within
// timeout and [MaxReplyBytes], before the SDK sees it.
func Bounded(client aws.HTTPClient, timeout time.Duration) aws.HTTPClient {
	return boundedClient{client, timeout}
}

type boundedClient struct {
	inner   aws.HTTPClient
	timeout time.Duration
}

func (c boundedClient) Do(request *http.Request) (*http.Response, error) {
	last := answerIn(request.Context())
	last.status, last.body = 0, xmltree.Body{}
	ctx, cancel := context.WithTimeout(request.Context(), c.timeout)
	defer cancel()
	response, err := c.inner.Do(request.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var buffer bytes.Buffer
	buffer.Grow(int(min(max(response.ContentLength, 0), 1<<20)) + bytes.MinRead)
	if _, err := buffer.ReadFrom(io.LimitReader(response.Body, MaxReplyBytes+1)); err != nil {
		return nil, err
	}
	body := buffer.Bytes()
	if len(body) > MaxReplyBytes {
		return nil, errTooLarge
	}
	if (!last.opaque || response.StatusCode >= http.StatusMultipleChoices) && !withinLimits(request, body) {
		return nil, errTooLarge
	}
	last.status, last.body = response.StatusCode, xmltree.Body{Bytes: body}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// answer is the last HTTP response to a call, which says more than the SDK does
// of what went wrong.
type answer struct {
	status int
	body   xmltree.Body
	// opaque says that a successful body is the user's own content, which nothing parses.
	opaque bool
	// plain is the reply, if [plainProtocol] has read it.
	plain Reply
}

func isDownload(operation string) bool { return operation == "s3.GetObject" }

type answerKey struct{}

// answerIn gives the answer that [Clients.Do] put in the context. Any other call gets a new one, which nobody reads.
func answerIn(ctx context.Context) *answer {
	if last, ok := ctx.Value(answerKey{}).(*answer); ok {
		return last
	}
	return new(answer)
}

// isHTML goes by the body, since some emulators label their XML as HTML.
func (a *answer) isHTML() bool {
	start := bytes.ToLower(bytes.TrimSpace(a.body.Bytes[:min(len(a.body.Bytes), 64)]))
	return bytes.HasPrefix(start, []byte("<!doctype html")) || bytes.HasPrefix(start, []byte("<html"))
}

// fault catches a web page that the SDK took for an empty reply.
func (a *answer) fault(operation string) error {
	if a.isHTML() && !strings.HasPrefix(operation, "s3.GetObject") {
		return a.broken(HTML)
	}
	return nil
}

func (a *answer) broken(cause Cause) *BrokenError {
	return &BrokenError{cause, fmt.Errorf("HTTP %d, starting %q", a.status, a.start())}
}

// start gives enough of the body to recognise it by.
func (a *answer) start() string {
	return strings.TrimSpace(strings.ToValidUTF8(string(a.body.Bytes[:min(len(a.body.Bytes), 200)]), ""))
}

// xmlMessage reads the message of an S3 error, which the SDK drops from those
// errors that have a Go type.
func (a *answer) xmlMessage() string {
	var body struct{ Message string }
	if xml.Unmarshal(a.body.Bytes, &body) != nil {
		return ""
	}
	return body.Message
}
