package rules

var _ = define("AWS::ElasticLoadBalancingV2::ListenerRule", func() rules {
	return rules{
		values: Values{
			"RuleArn": "${arn:elasticloadbalancing}listener-rule/${after:ListenerArn,:listener/}/${hex:16}",
		},
		check: func(c *check) {
			// CreateRule, Priority.
			c.needs("ListenerArn", listenerType, "One or more listeners not found")
			c.duplicate(c.siblings("ListenerArn", "Priority") != nil, "Priority '%s' is currently in use", c.Text("Priority"))
			checkActions(c, "Actions")
		},
	}
})
