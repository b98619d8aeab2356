package rules

var _ = define("AWS::EC2::SecurityGroupIngress", func() rules {
	return rules{check: func(c *check) { checkLoneSecurityRule(c, "Source") }}
})
