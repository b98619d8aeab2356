// Package stage brings stacks into the states where stories of failure begin,
// by means that also work on AWS wherever there are any. Start at [StackIn].
package stage
