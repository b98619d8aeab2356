package rules

var _ = define("AWS::EC2::RouteTable", func() rules {
	return rules{check: func(c *check) { c.needsVPC("VpcId") }}
})
