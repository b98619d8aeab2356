// Package audit has no code, only tests of the scenarios themselves. They run the
// suites against a target that is wrong on purpose, and see what goes unnoticed.
// They also hold the IAM policy for recording to the calls that the scenarios make.
package audit
