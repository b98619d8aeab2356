// Package cli is the command line. Start at [Main].
//
// Each command has a file of its name, with its help and its flags, and may have more files whose names
// start so. The commands that run scenarios share a [session]. The flags that several commands
// have are in flags.go, and target.go opens the target that they name.
package cli
