package rules

var _ = define("AWS::ElastiCache::SubnetGroup", func() rules {
	return rules{check: func(c *check) { c.needsSubnets("SubnetIds") }}
})
