// Package provider is the contract between CloudFormation and the code that makes one type of
// resource, after AWS's own contract for resource handlers. Start at [Handler].
//
// A resource exists apart from any stack: a [Region] holds it by type and identifier, and only the
// engine knows which stack owns it. The handlers are in the packages below this one.
package provider
