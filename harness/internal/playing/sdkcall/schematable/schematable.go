// Package schematable lists the operations of the services that are called from the SDK's schemas
// alone. Scenarios make few calls to them, and their generated clients would add half a minute to
// the first build and megabytes to every start. Start at [Services].
//
// After an upgrade of the SDK, run "go generate" here.
package schematable

import (
	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

//go:generate go run ./gen table.go

// Service is an AWS service that has no generated client in the program.
type Service struct {
	// Name is boto3's. It is also the name in a signature, and the start of the host's name.
	Name       string
	Protocol   smithyhttp.ClientProtocol
	Operations []Operation
}

// Operation is one call of a service.
type Operation struct {
	// Input and Output are nil if they have no members.
	Schema, Input, Output *smithy.Schema
	// Token names the member that gets a random value if the caller gives it none.
	Token string
}
