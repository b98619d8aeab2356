package custom

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/match"
)

// maxHandlers keeps a runaway test from slowing every request down.
const maxHandlers = 10_000

// Selector picks requests. Its texts take the wildcards * and ?, and an empty one matches all.
type Selector struct {
	// Stack is a stack's name or id. It also selects the stacks nested in that one.
	Stack       string `json:"stack"`
	LogicalID   string `json:"logicalId"`
	Type        string `json:"type"`
	RequestType string `json:"requestType"`
	// Times is how many requests are answered. Zero means all.
	Times int `json:"times"`
}

func (s Selector) picks(r Request, stacks []string) bool {
	return matches(s.LogicalID, r.LogicalID) && matches(s.Type, r.ResourceType) && matches(s.RequestType, r.RequestType) &&
		slices.ContainsFunc(stacks, func(stack string) bool { return matches(s.Stack, stack) })
}

func matches(pattern, value string) bool {
	const maxWork = 1000 // bounds the backtracking of many wildcards
	matched, _ := match.MatchLimit(value, pattern, maxWork)
	return pattern == "" || matched
}

type handler struct {
	id string
	// macro is the name of the macro that it runs, or empty for a handler of custom resources.
	macro    string
	selector Selector
	function Function
	used     int
}

// Handlers is the code that the emulator's user has supplied. It is safe for concurrent use, and its
// zero value has none.
type Handlers struct {
	// Lambda, if set, runs the functions that have no handler here.
	Lambda *Lambda

	mu     sync.Mutex
	all    []*handler
	added  int
	calls  context.Context
	cancel context.CancelFunc
}

// AddForResources makes a function, which returns the body of a response, answer some requests.
func (h *Handlers) AddForResources(selector Selector, function Function) (id string, err error) {
	switch {
	case !slices.Contains([]string{"", Create, Update, Delete}, selector.RequestType):
		return "", fmt.Errorf("requestType is %q, and must be Create, Update, Delete or empty", selector.RequestType)
	case selector.Times < 0:
		return "", errors.New("times must not be negative")
	}
	return h.add(&handler{selector: selector, function: function})
}

// AddForMacro defines a macro in every account and region.
func (h *Handlers) AddForMacro(name string, function Function) (id string, err error) {
	if name == "" || strings.HasPrefix(name, "AWS::") {
		return "", fmt.Errorf("a macro cannot be named %q", name)
	}
	return h.add(&handler{macro: name, function: function})
}

func (h *Handlers) add(one *handler) (string, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.all) >= maxHandlers {
		return "", fmt.Errorf("at most %d handlers and replies can be in force", maxHandlers)
	}
	h.added++
	one.id, h.all = strconv.Itoa(h.added), append(h.all, one)
	return one.id, nil
}

// Remove reports whether there was such a handler.
func (h *Handlers) Remove(id string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	before := len(h.all)
	h.all = slices.DeleteFunc(h.all, func(one *handler) bool { return one.id == id })
	return len(h.all) < before
}

// Clear removes every handler, and ends the calls that are under way.
func (h *Handlers) Clear() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.cancel != nil {
		h.cancel()
	}
	h.all, h.calls, h.cancel = nil, nil, nil
}

// Context is for calls of any Function. Clear ends it.
func (h *Handlers) Context() context.Context {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.calls == nil {
		h.calls, h.cancel = context.WithCancel(context.Background())
	}
	return h.calls
}

// ForResource returns the newest handler that picks a request, or nil. stacks are the names and ids
// of the resource's stack and of those above it.
func (h *Handlers) ForResource(r Request, stacks []string) Function {
	return h.take(func(one *handler) bool { return one.macro == "" && one.selector.picks(r, stacks) })
}

// ForMacro returns the newest handler of a macro, or nil.
func (h *Handlers) ForMacro(name string) Function {
	return h.take(func(one *handler) bool { return one.macro == name })
}

func (h *Handlers) take(wanted func(*handler) bool) Function {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, one := range slices.Backward(h.all) {
		if times := one.selector.Times; (times == 0 || one.used < times) && wanted(one) {
			one.used++
			return one.function
		}
	}
	return nil
}
