// Package detour sends a scenario's requests in another way that AWS also accepts,
// for a target that fails at the usual one. Start at [New].
//
// The scenario, its transcript and its fingerprint keep the request as it was written.
// Where a reply echoes exactly what a detour put in, it is turned back, so the matcher
// and the snapshots need to know nothing of this.
package detour
