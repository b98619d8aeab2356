// Package search looks for the differences between two targets that nobody wrote a scenario for.
//
// Start at [Explorer.Run]. Each trial (trial.go) tells an invented history on one target, the reference,
// and plays the scenario file that this gives on the other. What differs is a lead (leads.go). A lead
// with a new cause is shrunk: first its history (shrink.go), and then the reads in its file (trim.go).
// What is left is a [Finding].
//
// A lead derails if it leaves the two targets in different states. Nothing after it can be judged, so
// later histories avoid the move that led to it.
package search
