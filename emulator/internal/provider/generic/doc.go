// Package generic deploys any resource type from its schema alone. A resource gets an id and
// attributes of the right shape, holds its name against others, and does nothing else.
// Start at [Handlers.For].
//
// A value comes from the first of these that has one: the property of that name, the type's
// file in package rules, or a guess from the value's name (guess.go).
package generic
