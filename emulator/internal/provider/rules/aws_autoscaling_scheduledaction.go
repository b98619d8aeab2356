package rules

var _ = define("AWS::AutoScaling::ScheduledAction", func() rules {
	return rules{values: Values{RefKey: "${ScheduledActionName}"}}
})
