// Package servicetest gives a test the services of one region and the SDK's clients for them, with
// no socket between the two. Start at [New].
package servicetest
