// Package suites is the conformance suite for CloudFormation. Importing it adds
// every area's scenarios to the program.
//
// Each area is a package below this one, and package facts states what the scenarios cite.
// nested/failed_delete.go is a good file to read first; docs/scenarios.md shows how to write one.
package suites
