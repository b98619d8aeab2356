// Package traffic keeps the calls that pass through a proxy, and reads from the target what a scenario
// will need besides: the stacks and objects that were there already, and each stack's events.
// It only reads. Start at [Log].
package traffic
