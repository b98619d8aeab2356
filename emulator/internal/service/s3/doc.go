// Package s3 emulates S3: buckets, their configuration, and objects with versions and multipart
// uploads. Configuration is stored and given back; only versioning and the blocking of public
// policies have an effect, and an ACL sent as a header is ignored. Bucket names are unique within
// an account. Start at [Service].
package s3
