// Command queues is a suite of scenarios for SQS, in a module of its own. It has the
// commands of parity, and the built-in emulator as its default target:
//
//	go run . record
//	go run . run --snapshots snapshots
//	go run . record --target aws --account 123456789012
//	go run . run --snapshots snapshots --target http://127.0.0.1:5000
package main

import (
	"net/http"

	"github.com/cfn-parity/cfn-parity/emulator"
	"github.com/cfn-parity/cfn-parity/harness"
)

func main() {
	harness.Main(harness.Program{
		Name: "queues",
		// This is the target "embedded", and what "serve" serves. Any emulator that is an http.Handler will do.
		Emulator: func() http.Handler { return emulator.New(emulator.Options{StrictReferences: true}) },
		// The harness has a client for SQS. To call a service that it lacks, add one:
		//	Services: []harness.Service{harness.NewService(kinesis.NewFromConfig)},
	})
}
