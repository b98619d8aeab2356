package custom

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/internal/template"
)

const (
	// maxPayload and maxRunTime are Lambda's own limits on an invocation.
	maxPayload = 6 << 20
	maxRunTime = 15 * time.Minute
	// maxQuoted is how much of a function's error goes into a status reason.
	maxQuoted = 300
)

// ErrCrashed is wrapped by the error of a function that ran and did not end well.
var ErrCrashed = errors.New("the function failed")

// Lambda is an emulator of Lambda's Invoke.
type Lambda struct {
	endpoint string
	client   *http.Client
}

// NewLambda returns a Lambda that contacts only that URL: it uses no proxy and follows no redirect.
func NewLambda(endpoint string) *Lambda {
	return &Lambda{strings.TrimSuffix(endpoint, "/"), &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Timeout:       maxRunTime,
	}}
}

// Function invokes the first of the names that the endpoint knows.
func (l *Lambda) Function(account, region string, names []string) Function {
	// Nothing is signed. The header only says which account and region are meant.
	scope := fmt.Sprintf("AWS4-HMAC-SHA256 Credential=%s/%s/%s/lambda/aws4_request, SignedHeaders=host, Signature=0",
		account, time.Now().UTC().Format("20060102"), region)
	return func(ctx context.Context, event []byte) ([]byte, error) {
		if len(event) > maxPayload {
			return nil, fmt.Errorf("Request must be smaller than %d bytes for the InvokeFunction operation", maxPayload)
		}
		for _, name := range names {
			if reply, found, err := l.invoke(ctx, name, scope, event); found {
				return reply, err
			}
		}
		return nil, fmt.Errorf("Function not found: the Lambda endpoint has no function named %s", strings.Join(names, " or "))
	}
}

func (l *Lambda) invoke(ctx context.Context, name, scope string, event []byte) (reply []byte, found bool, err error) {
	address := l.endpoint + "/2015-03-31/functions/" + url.PathEscape(name) + "/invocations"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(event))
	if err != nil {
		return nil, true, fmt.Errorf("the Lambda endpoint is not a URL: %w", err)
	}
	request.Header.Set("Authorization", scope)
	request.Header.Set("Content-Type", "application/json")
	// AWS invokes a custom resource's function with Event, but then its crash would not be heard of.
	request.Header.Set("X-Amz-Invocation-Type", "RequestResponse")
	response, err := l.client.Do(request)
	if err == nil {
		defer response.Body.Close()
		reply, err = io.ReadAll(io.LimitReader(response.Body, maxPayload+1))
	}
	switch {
	case err != nil:
		return nil, true, fmt.Errorf("the Lambda endpoint did not answer: %w", err)
	case response.StatusCode == http.StatusNotFound:
		return nil, false, nil
	case response.StatusCode/100 != 2:
		return nil, true, fmt.Errorf("the Lambda endpoint answered HTTP %d: %s", response.StatusCode, quote(reply))
	case response.Header.Get("X-Amz-Function-Error") != "":
		return nil, true, fmt.Errorf("%w: %s", ErrCrashed, quote(reply))
	case len(reply) > maxPayload:
		return nil, true, fmt.Errorf("%w: its reply has more than %d bytes", ErrCrashed, maxPayload)
	}
	return reply, true, nil
}

func quote(body []byte) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(string(body[:min(len(body), maxQuoted)]), "")), " ")
}

// ThroughTopic is the event that a function gets when it subscribes to the topic in the ServiceToken.
func (r Request) ThroughTopic(now time.Time) []byte {
	type object = map[string]any
	return []byte(template.JSON(object{"Records": []object{{"EventSource": "aws:sns", "EventVersion": "1.0", "Sns": object{
		"Type": "Notification", "MessageId": r.RequestID, "TopicArn": r.ServiceToken, "Subject": Subject,
		"Message": string(r.JSON()), "Timestamp": now.UTC().Format(time.RFC3339), "MessageAttributes": object{},
	}}}}))
}
