// Package apimodel is AWS's published model of the CloudFormation API: each
// operation's input, output and errors, with their limits. The emulator checks
// requests against it, and the harness checks replies. Start at [Find].
//
// The table is plain data that the linker lays out, so it costs nothing at start.
// To renew it, run this with the model from a newer botocore:
//
//	go run ./internal/apimodel/gen BOTOCORE/data/cloudformation/2010-05-15/service-2.json internal/apimodel/table.go
package apimodel
