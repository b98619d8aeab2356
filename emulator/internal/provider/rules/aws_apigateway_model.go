package rules

var _ = define("AWS::ApiGateway::Model", func() rules {
	return rules{
		values: Values{"Name": "${alnum:12}", IdentifierKey: "${RestApiId}|${Name}"},
		check: func(c *check) {
			// CreateModel, name.
			c.needsRestAPI()
			c.refuse(!matches(`[a-zA-Z0-9]*`, c.Text("Name")), "Model name must be alphanumeric: %s", c.Text("Name"))
		},
	}
})
