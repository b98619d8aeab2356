// Package ssm emulates Systems Manager's Parameter Store. Start at [Service].
package ssm
