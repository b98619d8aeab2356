// Package cloud holds what every emulated service shares: where it runs, its clock and its ids.
//
// Nothing here or in the services locks. The emulator holds one lock for each account while a
// request is handled and its reply encoded, except during a slow call out.
package cloud
