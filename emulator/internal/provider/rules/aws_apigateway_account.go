package rules

var _ = define("AWS::ApiGateway::Account", func() rules {
	return rules{
		check: func(c *check) {
			// Recalled.
			const message = "The role ARN does not have required permissions configured. Please grant trust permission for API Gateway and add the required role policy."
			c.assumes("CloudWatchRoleArn", "apigateway", message)
		},
	}
})
