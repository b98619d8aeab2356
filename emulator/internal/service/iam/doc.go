// Package iam emulates IAM: roles, users, groups, their policies, access keys and instance
// profiles. It stores policies and checks their form, but authorises nothing. Start at [Service].
package iam
