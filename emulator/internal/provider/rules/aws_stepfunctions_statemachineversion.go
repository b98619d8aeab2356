package rules

var _ = define("AWS::StepFunctions::StateMachineVersion", func() rules {
	return rules{values: Values{SeriesKey: "${StateMachineArn}", "Arn": "${StateMachineArn}:${serial}"}}
})
