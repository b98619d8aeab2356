// Package terminal prints results as they arrive, and sums up a run. Colour
// only repeats what the words say. Start at [New].
package terminal
