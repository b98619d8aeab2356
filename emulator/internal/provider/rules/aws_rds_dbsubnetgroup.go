package rules

var _ = define("AWS::RDS::DBSubnetGroup", func() rules {
	return rules{
		values: Values{"DBSubnetGroupName": "${lowername:255}"},
		check: func(c *check) {
			// CreateDBSubnetGroup.
			c.needsSubnets("SubnetIds")
			c.refuse(c.zonesOf(c.Texts("SubnetIds")) == 1, "The DB subnet group doesn't meet Availability Zone (AZ) coverage requirement. Add subnets to cover at least 2 AZs.")
		},
	}
})
