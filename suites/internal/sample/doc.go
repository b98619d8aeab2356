// Package sample holds what scenarios of several areas share: small templates (sample.go), IAM roles
// and policies (iam.go), ARNs and URLs (address.go), and checks of an operation that must fail (failing.go).
package sample
