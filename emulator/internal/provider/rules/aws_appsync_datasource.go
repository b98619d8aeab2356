package rules

var _ = define("AWS::AppSync::DataSource", func() rules {
	return rules{values: Values{"DataSourceArn": "${arn:appsync}apis/${ApiId}/datasources/${Name}"}}
})
