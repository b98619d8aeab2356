package rules

var _ = define("AWS::AppSync::ApiKey", func() rules {
	return rules{values: Values{
		"ApiKeyId": "da2-${lower:26}",
		"ApiKey":   "${ApiKeyId}",
		"Arn":      "${arn:appsync}apis/${ApiId}/apikeys/${ApiKeyId}",
	}}
})
