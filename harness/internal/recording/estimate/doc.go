// Package estimate says how long a play would take on AWS, from the same play on the embedded
// emulator. Start at [Play].
package estimate
