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
		watch(request, answer.status, answer.body)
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

// Watcher sees a request and its reply as that came over HTTP.
type Watcher func(request Request, status int, body []byte)

type watchKey struct{}

// Watch gives a context under which every call that is answered is shown to a watcher.
func Watch(ctx context.Context, watcher Watcher) context.Context {
	return context.WithValue(ctx, watchKey{}, watcher)
}

// Hold gives a context whose calls are shown to the watcher of ctx only if release is called.
func Hold(ctx context.Context) (held context.Context, release func()) {
	watcher, watched := ctx.Value(watchKey{}).(Watcher)
	if !watched {
		return ctx, func() {}
	}
	var calls []func()
	held = Watch(ctx, func(request Request, status int, body []byte) {
		calls = append(calls, func() { watcher(request, status, body) })
	})
	return held, func() {
		for _, show := range calls {
			show()
		}
	}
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
