package history

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/internal/events"
)

// The limits of one history.
const (
	maxEvents = 100_000
	// maxStacks is AWS's quota of stacks in a region.
	maxStacks = 2000
)

// Event is one event of a history.
type Event struct {
	events.Event
	// Place says where it was read, for messages.
	Place string
	// Index is its place in the whole history, oldest first.
	Index int
	Stack *Stack

	// listsID says that it has the member PhysicalResourceId, even if that is empty.
	listsID bool
}

// Errorf says what is wrong at the event.
func (e *Event) Errorf(format string, args ...any) error {
	return eventError{fmt.Errorf("%s: %s of %s: %w", e.Place, e.Status, e.LogicalID, fmt.Errorf(format, args...))}
}

type eventError struct{ error }

// Stack is one stack of a history.
type Stack struct {
	ID, Name string
	// Events are oldest first.
	Events []*Event
	// Children are the nested stacks whose own events are there, by physical id.
	Children map[string]*Stack
	// Template and Parameters are the stack's present ones, if it was fetched.
	Template   string
	Parameters map[string]string
}

// History is the events of a stack and of the stacks nested in it.
type History struct {
	Root *Stack
	// Events are those of every stack, oldest first.
	Events []*Event
	// HasIDs is false for a log that leaves physical ids out.
	HasIDs bool
}

// assemble puts events in order and into their stacks. Name chooses among stacks that are unrelated.
func assemble(all []*Event, name string) (*History, error) {
	h := &History{}
	stacks, seen := map[string]*Stack{}, map[[2]string]bool{}
	nameStacks(all)
	sortByTime(all)
	for _, e := range all {
		key := cmp.Or(e.StackID, e.StackName)
		if e.ID != "" && seen[[2]string{key, e.ID}] { // pages that overlap
			continue
		}
		seen[[2]string{key, e.ID}] = true
		if stacks[key] == nil {
			stacks[key] = &Stack{ID: key, Name: e.StackName, Children: map[string]*Stack{}}
		}
		e.Stack = stacks[key]
		e.Stack.Events, h.Events = append(e.Stack.Events, e), append(h.Events, e)
		h.HasIDs = h.HasIDs || e.listsID && !e.IsOwn()
	}
	if len(stacks) > maxStacks {
		return nil, fmt.Errorf("the events are of more than %d stacks, which is the limit", maxStacks)
	}
	var err error
	if h.Root, err = findRoot(h.Events, stacks, name); err != nil {
		return nil, err
	}
	inTree := map[*Stack]bool{}
	h.Root.collect(inTree)
	h.Events = slices.DeleteFunc(h.Events, func(e *Event) bool { return !inTree[e.Stack] })
	for i, e := range h.Events {
		e.Index = i
	}
	return h, nil
}

func (s *Stack) collect(into map[*Stack]bool) {
	into[s] = true
	for _, child := range s.Children {
		child.collect(into)
	}
}

// nameStacks gives a stack's name to events that lack it, as after the AWS CLI's --query.
func nameStacks(all []*Event) {
	name := "stack"
	for _, e := range all {
		if e.Type == events.StackType && (e.Reason == events.UserInitiated || strings.Contains(e.Status, "ROLLBACK")) {
			name = e.LogicalID
		}
	}
	for _, e := range all {
		e.StackName = cmp.Or(e.StackName, nameIn(e.StackID), name)
	}
}

func nameIn(stackID string) string {
	_, rest, _ := strings.Cut(stackID, ":stack/")
	name, _, _ := strings.Cut(rest, "/")
	return name
}

// findRoot links each nested stack to its parent. Of several stacks of one name, it takes the latest.
func findRoot(all []*Event, stacks map[string]*Stack, name string) (*Stack, error) {
	parents := map[*Stack]*Stack{}
	for _, e := range all {
		child := cmp.Or(stacks[e.PhysicalID], stacks[nameIn(e.PhysicalID)])
		if e.Type != events.StackType || e.IsOwn() || e.PhysicalID == "" || child == nil || parents[child] != nil {
			continue
		}
		if child == e.Stack {
			return nil, e.Errorf("it is about the stack itself, but its StackName is %q; if you renamed the stack, rename it in every member", e.StackName)
		}
		for s := e.Stack; s != nil; s = parents[s] {
			if s == child {
				return nil, e.Errorf("it makes the stack %s a child of itself", child.Name)
			}
		}
		parents[child], e.Stack.Children[e.PhysicalID] = e.Stack, child
	}
	var root *Stack
	names := map[string]bool{}
	for _, e := range all {
		if name == "" && parents[e.Stack] == nil || name != "" && (name == e.Stack.Name || name == e.Stack.ID) {
			root, names[e.Stack.Name] = e.Stack, true
		}
	}
	switch {
	case root == nil:
		return nil, fmt.Errorf("no event is of the stack %s", name)
	case len(names) > 1:
		return nil, errors.New("the events are of several stacks, and none holds all the others: choose one with --stack")
	}
	return root, nil
}
