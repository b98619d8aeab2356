// Package drift finds how a resource differs from what its template gave it. Start at [Compare].
// It holds no state: the engine reads the resources, and keeps what was found.
package drift
