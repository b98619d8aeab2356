// Package report writes runs up for people and for CI: one self-contained
// [HTML] page, [Markdown] and [JUnit]. Each takes one run for each target.
// Kinds of evidence stay apart in all three, and whatever a target sent stays text.
package report
