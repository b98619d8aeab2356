package rules

var _ = define("AWS::ApiGateway::BasePathMapping", func() rules {
	return rules{values: Values{"BasePath": "(none)"}}
})
