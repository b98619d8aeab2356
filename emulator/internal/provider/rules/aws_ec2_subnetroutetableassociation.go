package rules

var _ = define("AWS::EC2::SubnetRouteTableAssociation", func() rules {
	return rules{
		check: func(c *check) {
			// AssociateRouteTable; recalled.
			c.needsSubnets("SubnetId")
			c.needsRouteTables("RouteTableId")
			subnet, table := c.Text("SubnetId"), c.Text("RouteTableId")
			c.refuse(differ(c.vpcOf(subnetType, subnet), c.vpcOf(routeTableType, table)), "route table %s and subnet %s belong to different networks", table, subnet)
			c.duplicate(c.find(subnetType, subnet) != nil && c.otherSiblings("SubnetId") != nil, "the specified association for route table %s conflicts with an existing association", table)
		},
	}
})
