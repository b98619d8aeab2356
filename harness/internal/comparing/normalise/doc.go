// Package normalise turns what one play of a scenario saw into patterns that
// fit every other play, on any target. Start at [New].
//
// It needs no set-up. The transcript says which names the harness generated and
// where it ran; ids are learnt from the replies; and whatever the scenario
// itself wrote, in a request or a template, is left as it is. Only strings are
// changed, and a short id only where it is the whole of an id-like member, so an
// id of 200 cannot touch a status code.
package normalise
