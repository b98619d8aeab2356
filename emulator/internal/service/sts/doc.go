// Package sts emulates STS: who the caller is, and assuming a role. Start at [Service].
package sts
