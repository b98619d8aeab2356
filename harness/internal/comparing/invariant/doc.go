// Package invariant checks what holds of every reply of CloudFormation, whatever a
// scenario looks at: the API's model, identity, time and events. rules.go lists the
// rules. Start at [NewMonitor].
//
// A rule is here only if AWS keeps it: outside_test.go checks AWS's own replies
// against them all. A known-gaps file lists the ids that it has seen, so a rule that grows
// stricter needs a new id.
package invariant
