package sdkcall

import (
	"context"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/xmltree"
)

// Watcher sees a request and its reply as that came over HTTP.
type Watcher func(request Request, status int, body *xmltree.Body)

type watchKey struct{}

// Watch gives a context under which every call that is answered is shown to a watcher.
func Watch(ctx context.Context, watcher Watcher) context.Context {
	return context.WithValue(ctx, watchKey{}, watcher)
}

// Unwatched gives a context whose calls no watcher sees.
func Unwatched(ctx context.Context) context.Context { return context.WithValue(ctx, watchKey{}, nil) }

// Hold gives a context whose calls are shown to the watcher of ctx only if release is called.
func Hold(ctx context.Context) (held context.Context, release func()) {
	watcher, watched := ctx.Value(watchKey{}).(Watcher)
	if !watched {
		return ctx, func() {}
	}
	var calls []func()
	held = Watch(ctx, func(request Request, status int, body *xmltree.Body) {
		calls = append(calls, func() { watcher(request, status, body) })
	})
	return held, func() {
		for _, show := range calls {
			show()
		}
	}
}
