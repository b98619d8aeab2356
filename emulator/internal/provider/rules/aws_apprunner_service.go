package rules

var _ = define("AWS::AppRunner::Service", func() rules {
	return rules{values: Values{
		"ServiceName": "${LogicalID}-${alnum:12}",
		"ServiceId":   "${hex:32}",
		"ServiceArn":  "${arn:apprunner}service/${ServiceName}/${ServiceId}",
		"ServiceUrl":  "${lower:10}.${Region}.awsapprunner.com",
		"Status":      "RUNNING",
	}}
})
