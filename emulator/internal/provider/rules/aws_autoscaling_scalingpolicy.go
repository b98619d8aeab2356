package rules

var _ = define("AWS::AutoScaling::ScalingPolicy", func() rules {
	return rules{values: Values{
		"PolicyName": "${name:255}",
		"Arn":        "${arn:autoscaling}scalingPolicy:${uuid}:autoScalingGroupName/${AutoScalingGroupName}:policyName/${PolicyName}",
	}}
})
