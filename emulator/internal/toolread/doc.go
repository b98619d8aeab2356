// Package toolread answers the few reads of Lambda and ECR that deployment tools make on their way.
// No service stands behind those types, so the answers come from the resources' properties. Start at
// [Lambda] and [ECR].
package toolread
