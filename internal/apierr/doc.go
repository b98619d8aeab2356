// Package apierr is the error that an AWS API answers with.
package apierr
