package rules

var _ = define("AWS::EC2::EgressOnlyInternetGateway", func() rules {
	return rules{check: func(c *check) { c.needsVPC("VpcId") }}
})
