// Package target opens what scenarios run against: the built-in emulator
// ([Embedded]), any emulator ([AtURL]) or AWS ([OnAWS]). All three are reached
// through the SDK over HTTP. Start at [Target].
package target
