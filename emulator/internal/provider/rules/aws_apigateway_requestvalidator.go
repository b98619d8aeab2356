package rules

var _ = define("AWS::ApiGateway::RequestValidator", func() rules {
	return rules{check: func(c *check) { c.needsRestAPI() }}
})
