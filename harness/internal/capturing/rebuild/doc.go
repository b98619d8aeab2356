// Package rebuild turns operations of a stack's history into a scenario file. Start at [Scenario].
//
// Each resource's events are read (read.go) as pieces of work, in a tree of stacks. From those
// come the templates (template.go), the faults to inject (faults.go), the steps (steps.go) and the events
// to expect (expect.go). Only root causes become faults: what is cancelled, rolled back and cleaned up is
// left to the target's own rules, and is what the file checks.
//
// The episode is the operations that are repeated: the chosen one, and any unfinished ones that it goes
// on from. Here an operation is an index into the episode, or else [setUp].
package rebuild
