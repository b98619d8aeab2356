package rules

var _ = define("AWS::ApiGateway::Authorizer", func() rules {
	return rules{
		check: func(c *check) {
			// CreateAuthorizer: type, providerARNs, authorizerUri, authorizerResultTtlInSeconds.
			c.needsRestAPI()
			c.between("AuthorizerResultTtlInSeconds", 0, 3600)
			c.refuse(c.Text("Type") == "COGNITO_USER_POOLS" && !has(c.Properties, "ProviderARNs"), "ProviderARNs cannot be empty")
			c.refuse(oneOf(c.Text("Type"), "TOKEN", "REQUEST") && !has(c.Properties, "AuthorizerUri"), "AuthorizerUri cannot be empty")
		},
	}
})
