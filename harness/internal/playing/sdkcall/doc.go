// Package sdkcall calls any operation of aws-sdk-go-v2, by name or by its typed
// input, and turns inputs and replies into documents shaped as boto3 shapes them.
// Start at [Clients].
//
// A document is made of map[string]any, []any, string, bool and json.Number. A
// time is an RFC 3339 string. A blob is text, or {"base64": "…"} if it is not UTF-8.
//
// Most services are called through their generated clients (client.go). The few that
// package schematable lists are called from the SDK's schemas alone (schema*.go).
package sdkcall
