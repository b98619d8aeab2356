// Package service gathers the AWS services, other than CloudFormation, on which stacks act. Each is
// a package of its own below this one, holding both the state and the API that serves it. None of
// them locks. Start at [Account] and [Region].
package service
