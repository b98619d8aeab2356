package rules

var _ = define("AWS::AppSync::FunctionConfiguration", func() rules {
	return rules{values: Values{
		"FunctionId":  "${lower:26}",
		"FunctionArn": "${arn:appsync}apis/${ApiId}/functions/${FunctionId}",
	}}
})
