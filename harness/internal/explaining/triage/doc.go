// Package triage turns a wall of differences into a short list of causes.
//
// Each difference is a symptom of a fault, and those of one fault are one cause. One that
// only follows from another in its scenario is folded into that. [Analyse] ranks the
// causes of a run, and [Compare] says what changed between two. Both take time in
// proportion to the number of calls and differences.
//
// To follow the code, start at diagnose. It reads each scenario's calls (moment.go), names a
// fault for each difference (fault.go), folds consequences in (fold.go), and then splits
// or joins faults by what the whole run shows (separate.go, refusals.go).
package triage
