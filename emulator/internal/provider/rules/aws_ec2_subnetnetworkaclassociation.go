package rules

var _ = define("AWS::EC2::SubnetNetworkAclAssociation", func() rules {
	return rules{
		check: func(c *check) {
			c.needsSubnets("SubnetId")
			c.needsNetworkACL("NetworkAclId")
		},
	}
})
