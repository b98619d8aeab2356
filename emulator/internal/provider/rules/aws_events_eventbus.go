package rules

import "strings"

var _ = define("AWS::Events::EventBus", func() rules {
	return rules{
		check: func(c *check) {
			// CreateEventBus, Name.
			c.refuse(c.Text("Name") == "default", "Event bus name must not be 'default'.")
			c.refuse(strings.Contains(c.Text("Name"), "/") && !has(c.Properties, "EventSourceName"), "Event bus name must not contain '/'.")
		},
	}
})
