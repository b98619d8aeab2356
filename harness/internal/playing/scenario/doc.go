// Package scenario describes a scenario as data, so that it can be listed,
// selected and vetted without being run. Start at [Definition].
package scenario
