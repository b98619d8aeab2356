// Package snapshot makes, stores and compares snapshots. A snapshot holds a
// pattern for each thing that a scenario observed, and says where it came from.
//
// [New] makes one from a transcript, [Expected.Compare] checks another
// transcript against it or against a scenario file's own checks,
// and a [Store] keeps them. docs/formats.md gives the format.
package snapshot
