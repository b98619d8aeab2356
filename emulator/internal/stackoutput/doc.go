// Package stackoutput answers Fn::GetStackOutput, which reads an output of a stack in any region
// and, through a role, in any account. Start at [Reader].
package stackoutput
