// Package secretsmanager keeps secrets, for stacks to make and for dynamic references to read. Its
// wire types are its own, to spare a dependency on another SDK module. Start at [Service].
package secretsmanager
