// Package engine keeps the stacks of one region of one account, and creates, updates, rolls back
// and deletes them. Start at [Engine.Create] or [Engine.Update].
//
// Such a call either refuses at once with AWS's error, or moves the stack to an in-progress status
// and returns. The rest is done by a run: a task in virtual time, which walks the plan's steps in
// dependency order. A job is a run's work on one resource, and steps.go says what each kind of step does.
//
// A nested stack has no task of its own. Each phase of its parent (deploy, roll back, clean up)
// calls the same phase of the child, so a child waits in an in-progress status between phases.
//
// Only status.go changes a stack's status, and [Engine.CheckIntegrity] states what always holds.
package engine
