package rules

var _ = define("AWS::ApiGateway::ApiKey", func() rules {
	return rules{values: Values{"APIKeyId": "${lower:10}"}}
})
