// Package cleanup removes what scenarios create, and nothing else, from any target.
//
// A [Keeper] watches one play. It enters each stack or resource on a ledger page
// before the call that creates it, and on AWS refuses a call that would change
// something that the play did not create. A [Cleaner] then works through the
// page, at the end of the play or in a later sweep: it deletes the stacks,
// however they were left, and reads their events to find what they retained or
// leaked. kinds.go lists what it can delete outside a stack.
//
// The Keeper is in keeper*.go and guard.go. The other files are the Cleaner's.
package cleanup
