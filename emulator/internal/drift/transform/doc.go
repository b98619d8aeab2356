// Package transform evaluates the propertyTransform of a resource schema, which says what else a
// property may read back as, such as its name in lower case. Start at [Allows].
//
// A transform is written in JSONata. This is the part of that language that has no loops and no
// functions of its own, since a private type's schema is a user's text and must not run for ever.
package transform
