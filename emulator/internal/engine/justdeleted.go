package engine

import (
	"time"
)

// On AWS a delete takes time, so a tool may delete a stack and then describe it by name to learn its
// id. Here the delete is already over. Holding it in progress instead would cost an SDK's waiter a
// sleep of 30 seconds, so the deleted stack answers that one call, if it comes at once.
const unseenLasts = 2 * time.Second

// JustDeleted returns the stack of that name that DeleteStack has just deleted, if nobody has looked
// at it since. Otherwise it returns nil.
func (e *Engine) JustDeleted(name string) *Stack {
	s := e.lastDeleted[name]
	if s == nil || e.byName[name] != nil || !s.unseen || e.scheduler.Now().Sub(s.Deleted) >= unseenLasts {
		return nil
	}
	return s
}

// Seen notes that a client has been shown the stack.
func (s *Stack) Seen() { s.unseen = false }
