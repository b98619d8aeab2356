// Package transcript holds, as plain data, what one play of a scenario did. The
// ledger reads it as it grows; snapshots are made from it and compared with it
// once it is complete. Start at [Transcript].
package transcript
