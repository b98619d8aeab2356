// Package api is CloudFormation's API: it checks requests, hands them to the engine, and shapes the
// engine's state into replies. Start at API.
package api
