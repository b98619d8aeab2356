// Package target opens what scenarios run against: the built-in emulator
// ([Embedded]), any emulator ([AtURL]) or AWS ([OnAWS]). All three get the HTTP
// requests that the SDK writes, though the first needs no socket for them. Start at [Target].
package target
