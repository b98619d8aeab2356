// Package plan compares what a stack is with what it should be, and does nothing about it. Start
// at Make. A change set is a Plan that has not run, and the engine runs exactly its steps.
package plan
