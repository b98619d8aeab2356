// Package proxy stands between one command and a target. It gives the command made-up credentials,
// signs each of its requests again with the real ones, and shows a [Watcher] what passes. Start at [Start].
package proxy
