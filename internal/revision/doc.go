// Package revision says which built-in scenarios an upgrade has changed, so that a
// known-gaps file need not answer for what it has never seen. Start at [Current].
//
// current.txt is written by "make snapshots", and a test keeps it true. first.txt
// never changes: it holds the scenarios of the first release, whose gaps files do
// not say which revisions they saw.
package revision
