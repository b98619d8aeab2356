package invariant

import (
	"cmp"
	"strings"
)

// stack is what a play has learnt of one stack.
type stack struct {
	id, name string
	// ours says that the play created it, or its root.
	ours   bool
	parent *stack
	lifetime
	// listed has the events that it has shown, by their ids.
	listed  map[string]any
	claims  map[claim]*claimSighting
	quiet   *quietTime
	exports exports
	// state is as it was last described, and outdated as it was when an operation was last asked of it.
	state, outdated stackState
}

type stackState struct{ status, updated, deleted string }

func (s *stack) root() *stack {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

// changeSet is one that the play created.
type changeSet struct {
	id, name string
	stack    *stack
	lifetime
}

func (m *Monitor) add(s *stack) *stack {
	m.stacks[s.id], m.named[s.name] = s, s
	return s
}

// subject gives the stack that the call names, if the play knows it.
func (r reading) subject() *stack {
	if known := r.changeSets[r.asked("ChangeSetName")]; known != nil {
		return known.stack
	}
	return cmp.Or(r.stacks[r.asked("StackName")], r.named[r.asked("StackName")])
}

// nameIn gives the name within the id of a stack, or "".
func nameIn(id string) string {
	if strings.Count(id, "/") != 2 {
		return ""
	}
	head, rest, _ := strings.Cut(id, "/")
	if name, _, _ := strings.Cut(rest, "/"); strings.HasSuffix(head, ":stack") {
		return name
	}
	return ""
}
