// Package verdict gives each scenario, and each finding of an invariant, its
// outcome. A [Checker] plays a scenario and compares it with what is expected. Its
// [Judge] is the only code that knows what markers and known gaps make of that.
// Start at [Checker.Check].
package verdict
