// Package cloudcontrol is the Cloud Control API: it creates, reads, updates, deletes and lists
// resources of any type through the same handlers as stacks do, with no stack. Start at [API].
package cloudcontrol
