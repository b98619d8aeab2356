// Package directory holds the emulator's accounts and their regions, each made when it is first
// used, and is where a region's parts are put together. Start at [Directory].
package directory
