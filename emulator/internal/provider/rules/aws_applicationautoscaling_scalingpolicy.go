package rules

var _ = define("AWS::ApplicationAutoScaling::ScalingPolicy", func() rules {
	return rules{values: Values{
		"Arn":  "${arn:autoscaling}scalingPolicy:${uuid}:policyName/${PolicyName}",
		RefKey: "${Arn}",
	}}
})
