// Package schema says what a resource type looks like: its properties, which changes replace a
// resource, its attributes and its identifiers. Start at Lookup, or at Parse for a private type.
//
// A Type is shared between accounts and requests, so nothing may change one.
package schema
