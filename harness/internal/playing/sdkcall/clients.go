package sdkcall

import (
	"context"
	"net/url"
	"reflect"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
)

// Clients calls one target. It is safe for concurrent use.
type Clients struct {
	config aws.Config

	mu      sync.Mutex
	clients map[reflect.Type]any
}

// New gives clients that are made from config as they are needed. Its
// HTTPClient should come from [Bounded].
func New(config aws.Config) *Clients {
	return &Clients{config: config, clients: map[reflect.Type]any{}}
}

// Call sends a typed SDK input. See [Clients.Do].
func (c *Clients) Call(ctx context.Context, input any) (Reply, error) {
	request, err := Typed(input)
	if err != nil {
		return nil, err
	}
	return c.Do(ctx, request)
}

// Do sends a request. A refusal is a reply like any other: see [Reply.Failure].
// The error, a [*BrokenError], is for a call that got no usable answer.
func (c *Clients) Do(ctx context.Context, request Request) (Reply, error) {
	answer := answer{opaque: isDownload(request.Operation)}
	reply, err := request.operation.send(context.WithValue(ctx, answerKey{}, &answer), c, request.prepared)
	if watch, ok := ctx.Value(watchKey{}).(Watcher); ok && answer.status != 0 && !answer.isHTML() {
		watch(request, answer.status, &answer.body)
	}
	if err != nil {
		return failureOf(err, &answer)
	}
	if err := answer.fault(request.Operation); err != nil {
		return nil, err
	}
	if strings.HasPrefix(request.Operation, "iam.") {
		decodePolicies(map[string]any(reply))
	}
	if reply.Values() > MaxReplyValues {
		return nil, &BrokenError{TooLarge, errTooLarge}
	}
	return reply, nil
}

// client gives the generated client of that type, and makes it at first use.
func (c *Clients) client(t reflect.Type, newClient func(aws.Config) any) any {
	c.mu.Lock()
	defer c.mu.Unlock()
	client, found := c.clients[t]
	if !found {
		client = newClient(c.config)
		c.clients[t] = client
	}
	return client
}

// decodePolicies opens IAM's policy documents, which travel as URL-encoded JSON.
func decodePolicies(document any) {
	switch document := document.(type) {
	case []any:
		for _, element := range document {
			decodePolicies(element)
		}
	case map[string]any:
		for key, member := range document {
			text, isText := member.(string)
			if !isText || !strings.HasSuffix(key, "Document") {
				decodePolicies(member)
				continue
			}
			if plain, err := url.PathUnescape(text); err == nil {
				text = plain
			}
			if policy, ok := ParseJSON([]byte(text)); ok {
				document[key] = policy
			}
		}
	}
}
