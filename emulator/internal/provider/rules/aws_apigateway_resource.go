package rules

import "strings"

var _ = define("AWS::ApiGateway::Resource", func() rules {
	return rules{check: checkAPIResource}
})

// checkAPIResource is recalled.
func checkAPIResource(c *check) {
	c.needsAPIResource("ParentId")
	part := c.Text("PathPart")
	c.refuse(part != "" && !matches(`[a-zA-Z0-9._:$-]+|\{[a-zA-Z0-9._:-]+\+?\}`, part),
		"Resource's path part only allow a-zA-Z0-9._-: or a valid greedy path variable and curly braces at the beginning and the end and an optional plus sign before the closing brace.")
	c.refuse(strings.HasSuffix(c.find(c.Type, c.Text("ParentId")).Text("PathPart"), "+}"), "Cannot create a child of a resource with a greedy path variable")
	for _, sibling := range c.siblings("ParentId", "RestApiId") {
		other := sibling.Properties.Text("PathPart")
		c.duplicate(other == part, "Another resource with the same parent already has this name: %s", part)
		c.refuse(strings.HasPrefix(part, "{") && strings.HasPrefix(other, "{") && strings.HasSuffix(part, "+}") == strings.HasSuffix(other, "+}"),
			"A sibling (%s) of this resource already has a variable path part -- only one is allowed", other)
	}
}
