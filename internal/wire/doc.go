// Package wire turns HTTP requests into calls of typed Go functions, and their results into the
// replies of AWS's protocols: query/XML, EC2's variant of it, and JSON 1.0 and 1.1.
//
// Start at [Read], which works out what a request is for, and at [Service], a table of operations
// whose inputs and outputs are the SDK's own structs. In those structs a nil pointer, slice or map
// and an empty string are absent on the wire, and an empty slice is an empty list. A field's tag
// `wire:"name"` renames it.
package wire
