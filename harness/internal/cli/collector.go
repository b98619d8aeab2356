package cli

import (
	"os"
	"runtime/debug"
)

// relaxCollector trades memory for speed while the heap is small, as it nearly always is, and
// collects harder as it nears 640 MiB. The user's own settings win.
func relaxCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(640 << 20)
	}
}
