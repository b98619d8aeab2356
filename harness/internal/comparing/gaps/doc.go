// Package gaps keeps the known-gaps file of one target: the differences that
// its maintainers know of, so that CI passes today and fails when anything
// changes. It reads the file, sets differences against it and rewrites it;
// package verdict decides what that means for a run.
//
// The file keeps each known difference as a [Pin]: where it is, and the target's wrong value.
// A pin that no difference fits any more has closed.
//
// Start at [Open]. A nil *File stands for no file, and lists nothing.
package gaps
