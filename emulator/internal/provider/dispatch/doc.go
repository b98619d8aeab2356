// Package dispatch says which resource types a region has, and passes each request to the handler
// of its type. Start at [Dispatcher].
package dispatch
