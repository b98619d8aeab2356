// Package probe finds out, before a run, whether a target has the basic things that
// most scenarios rely on, and afterwards what kept a scenario from its subject.
// Start at [Prober] and [Blocker].
//
// The probe has no checks of its own. It plays the built-in scenario that is about
// each basic thing, so whatever it finds at fault is sure to fail that scenario.
package probe
