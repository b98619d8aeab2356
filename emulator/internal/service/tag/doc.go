// Package tag holds a resource's tags to the rules that AWS's services share. Start at [Set].
package tag
