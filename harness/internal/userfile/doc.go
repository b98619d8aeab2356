// Package userfile is the one place that reads and writes the JSON files that
// users keep: scenario files, snapshots, known gaps, results and ledgers.
//
// Describe a file type with a [Kind] and call [Kind.Read]. Whatever is wrong
// with the file comes back as an [*Error] that names the file, the line and
// the cause. Write with [WriteJSON] or [Write], which never leave half a file.
package userfile
