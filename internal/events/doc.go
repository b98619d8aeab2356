// Package events is the one place that understands a stack's events: whose an
// event is, where an operation starts, which events AWS gives only sometimes, and
// which status may follow which. Start at [Event].
//
// A reply lists events newest first. A history here is oldest first.
package events
