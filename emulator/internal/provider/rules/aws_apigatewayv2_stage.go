package rules

var _ = define("AWS::ApiGatewayV2::Stage", func() rules {
	return rules{check: func(c *check) { c.needsAPI() }}
})
