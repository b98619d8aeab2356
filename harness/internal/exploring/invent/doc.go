// Package invent makes up histories, a move at a time while they are told. It favours what the run
// has not reached, and keeps clear of what is known to go wrong. Start at [Inventor].
package invent
