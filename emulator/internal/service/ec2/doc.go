// Package ec2 keeps the VPCs that stacks make, and answers DescribeVpcs. Its wire types are its own,
// since the SDK's EC2 module is very large. Start at [Service].
package ec2
