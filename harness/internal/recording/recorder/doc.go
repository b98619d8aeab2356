// Package recorder records one scenario: it plays it, normalises what it saw,
// checks that for secrets and against a second play, and only then writes it. A
// scenario in Go gets a snapshot; a scenario file gets its "expect" members.
// Start at [Recorder.Record].
package recorder
