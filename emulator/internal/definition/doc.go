// Package definition turns a template and a request's parameters into what a stack should be.
// Start at Load, and at Definition.Resolve for the values of one resource when its turn comes.
package definition
