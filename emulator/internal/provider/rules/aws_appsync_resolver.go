package rules

var _ = define("AWS::AppSync::Resolver", func() rules {
	return rules{values: Values{"ResolverArn": "${arn:appsync}apis/${ApiId}/types/${TypeName}/resolvers/${FieldName}"}}
})
