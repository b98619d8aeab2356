// Package awsguard opens real AWS as a target, and only if it is safe to: in the
// account that the user named, and with no endpoint override, through which an
// emulator would be recorded as the truth. Start at [Open].
package awsguard
