package rules

var _ = define("AWS::ApiGatewayV2::Route", func() rules {
	return rules{
		check: func(c *check) {
			// CreateRoute: RouteKey, AuthorizationType. The key's form is recalled.
			c.refuse(c.needsAPI() == "HTTP" && !matches(`\$default|(GET|PUT|POST|DELETE|PATCH|HEAD|OPTIONS|ANY) /.*|`, c.Text("RouteKey")),
				`The provided route key is not formatted properly for HTTP protocol. Format should be "[HTTP METHOD] /[RESOURCE PATH]" or "$default"`)
			c.duplicate(c.siblings("RouteKey", "ApiId") != nil, "Route with key %s already exists for this API", c.Text("RouteKey"))
			c.refuse(oneOf(c.Text("AuthorizationType"), "JWT", "CUSTOM") && !has(c.Properties, "AuthorizerId"), "Invalid authorizer ID specified.")
			// Recalled.
			c.refuse(!matches(`/?integrations/.+|`, c.Text("Target")), "Unexpected or malformed target in route. Correct format should be integrations/<integration_id>.")
		},
	}
})
