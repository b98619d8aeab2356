// Package scenariofile reads scenarios that are written as JSON, and runs them
// as it would a scenario in Go. Start at [Load].
package scenariofile
