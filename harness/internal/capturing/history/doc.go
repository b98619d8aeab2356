// Package history gets a stack's events, from files or from a target, and cuts them into the
// operations that a user asked for. Start at [Read] or [Fetch].
package history
