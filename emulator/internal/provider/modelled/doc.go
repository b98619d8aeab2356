// Package modelled holds the hand-written handlers: those of types whose resources live in an
// emulated service, where that service's API can see and change them. Start at [Handlers].
//
// To add a type, write a provider.Handler (and a provider.Namer, if a template can choose its id)
// and list it there.
package modelled
