package rules

var _ = define("AWS::Events::EventBusPolicy", func() rules {
	return rules{values: Values{"EventBusName": "default"}}
})
