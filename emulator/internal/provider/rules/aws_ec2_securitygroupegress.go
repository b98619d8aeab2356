package rules

var _ = define("AWS::EC2::SecurityGroupEgress", func() rules {
	return rules{check: func(c *check) { checkLoneSecurityRule(c, "Destination") }}
})
