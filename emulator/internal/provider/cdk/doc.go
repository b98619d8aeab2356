// Package cdk answers the requests of the CDK's standard custom resources, by doing to the emulated
// services what the handlers in aws-cdk-lib 2.278 do to the real ones. Start at [Answer].
package cdk
