// Package fault holds the failures that a test asks an emulator for. Start at [Rule], which is the
// body of POST /_parity/faults and of a scenario file's "inject". An emulator keeps them in a [Set].
package fault
