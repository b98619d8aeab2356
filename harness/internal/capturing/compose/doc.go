// Package compose turns the calls that a command made into a scenario file, which makes them again under
// other names and expects the same replies.
//
// Start at [Scenario], which runs these stages in turn. Each changes the list of entries that become steps.
//
//   - gather.go joins the pages of a listing, and the parts of an upload.
//   - own.go drops the calls about things that a replay will not have, and setup.go makes those that it can.
//   - secrets.go finds secrets, and hide.go replaces them.
//   - names.go puts a random part into each name, including those that templatenames.go finds.
//   - waits.go turns polls into waits, and repeats.go drops the reads that were repeated.
//   - write.go makes the steps, with variables.go for the ids that are passed on and checks.go for the replies.
package compose
