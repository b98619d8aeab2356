package engine

import (
	"slices"
	"time"
)

// On AWS a delete takes time, so a tool may delete a stack and then describe it by name to learn its
// id. Here the delete is already over. Holding it in progress instead would cost an SDK's waiter a
// sleep of 30 seconds, so the deleted stack answers that one call, if it comes at once.
const unseenLasts = 2 * time.Second

// JustDeleted returns the stack of that name that DeleteStack has just deleted, if nobody has looked
// at it since. Otherwise it returns nil.
func (e *Engine) JustDeleted(name string) *Stack {
	if e.byName[name] != nil {
		return nil
	}
	for _, s := range slices.Backward(e.deleted) {
		switch {
		case s.Name != name:
		case s.unseen && e.scheduler.Now().Sub(s.Deleted) < unseenLasts:
			return s
		default:
			return nil
		}
	}
	return nil
}

// Seen notes that a client has been shown the stack.
func (s *Stack) Seen() { s.unseen = false }
