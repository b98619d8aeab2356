package lag

import (
	"context"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

// leastRereads is how often a stale read is repeated, however slow the machine.
const leastRereads = 3

type memoryKey struct{}

// Remember gives a context whose calls share one memory, unless ctx has one. They must not overlap.
func Remember(ctx context.Context) context.Context {
	if ctx.Value(memoryKey{}) != nil {
		return ctx
	}
	return context.WithValue(ctx, memoryKey{}, newMemory())
}

// Accept is for a reply that cannot be asked for again, such as a captured one. It reports false if the
// reply is stale, and otherwise remembers it. The context must come from [Remember].
func Accept(ctx context.Context, operation string, input map[string]any, reply sdkcall.Reply) bool {
	m := ctx.Value(memoryKey{}).(*memory)
	operation = strings.TrimPrefix(operation, "cloudformation.")
	if m.isStale(operation, input, reply) {
		return false
	}
	m.see(operation, input, reply)
	return true
}

// Fetch gets the reply to a request.
type Fetch func(context.Context, sdkcall.Request) (sdkcall.Reply, error)

// Do fetches until the reply is not stale, or the target has had as long as it may lag. The reply
// then stands. A watcher of the context sees only the reply that is returned.
func Do(ctx context.Context, t *target.Target, request sdkcall.Request, fetch Fetch) (sdkcall.Reply, error) {
	m, _ := ctx.Value(memoryKey{}).(*memory)
	if m == nil {
		return fetch(ctx, request)
	}
	t.Pause(ctx, m.quietLeft(request, t))
	operation := strings.TrimPrefix(request.Operation, "cloudformation.")
	started := time.Now()
	for rereads, pause := 0, t.FirstPause; ; rereads, pause = rereads+1, min(pause*3/2, t.LongestPause) {
		held, release := sdkcall.Hold(ctx)
		reply, err := fetch(held, request)
		stale := err == nil && m.isStale(operation, request.Input, reply)
		if !stale || ctx.Err() != nil || rereads >= leastRereads && time.Since(started) >= t.Lag || rereads > 0 && t.Rereads.Futile(operation) {
			if rereads > 0 && err == nil {
				t.Rereads.Note(operation, !stale)
			}
			if release(); err == nil {
				m.see(operation, request.Input, reply)
			}
			return reply, err
		}
		t.Pause(ctx, pause)
	}
}
