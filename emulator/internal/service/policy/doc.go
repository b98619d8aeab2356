// Package policy reads documents in IAM's policy language, and rewrites them as the services that
// store resource policies do. It checks their form and authorises nothing. Start at [Parse].
package policy
