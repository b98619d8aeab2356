// Package play executes one scenario once on one target. It makes the calls,
// waits, notes every difference, and cleans up. Scenarios in Go and scenario
// files both act through a [Play]. Start at [Player.Play].
package play
