// Package httpcall reads an HTTP request to an AWS API, and its response, as the call that a scenario
// would have made. It goes by the SDK's own model of each operation, so it knows every service
// that scenario files can call.
//
// Start at [Read]. It gets the service's operations from the SDK (model.go), picks one by the request's
// action or by its route (rest.go), and decodes the input (decode.go). [Reply] reads the response.
package httpcall
