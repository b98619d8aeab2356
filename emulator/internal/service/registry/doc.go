// Package registry is the CloudFormation registry: the extensions that an account has registered,
// beside AWS's own resource types. Start at Registry.RegisterType.
//
// Only a resource type's schema is used; its handlers are never run. Modules and hooks can be
// registered, listed and deregistered, and take no part in a deployment.
package registry
