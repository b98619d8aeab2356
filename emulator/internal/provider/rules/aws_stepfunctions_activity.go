package rules

var _ = define("AWS::StepFunctions::Activity", func() rules {
	return rules{values: Values{"Arn": "${arn:states}activity:${Name}"}}
})
