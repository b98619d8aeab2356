package rules

var _ = define("AWS::Lambda::Url", func() rules {
	return rules{
		values: Values{
			"(function)":  "${after:TargetFunctionArn,:function:} || ${TargetFunctionArn}",
			"FunctionArn": "${arn:lambda}function:${(function)}:${Qualifier} || ${arn:lambda}function:${(function)}",
			"FunctionUrl": "https://${lower:32}.lambda-url.${Region}.on.aws/",
		},
		check: func(c *check) { c.needsFunction("TargetFunctionArn") },
	}
})
