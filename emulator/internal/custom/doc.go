// Package custom is what CloudFormation says to its users' code, for custom resources and macros,
// and the ways in which that code can be supplied. Start at [Request] and [Handlers].
package custom
