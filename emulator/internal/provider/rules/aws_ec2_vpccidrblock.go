package rules

var _ = define("AWS::EC2::VPCCidrBlock", func() rules {
	return rules{
		check: func(c *check) {
			// AssociateVpcCidrBlock.
			c.needsVPC("VpcId")
			block := c.checkCIDR(c.Properties, "CidrBlock")
			c.refuse(block.IsValid() && (block.Bits() < 16 || block.Bits() > 28), "The CIDR '%s' is invalid.", block)
			c.refuse(overlaps(block, c.find(vpcType, c.Text("VpcId")).Text("CidrBlock")), "The CIDR '%s' conflicts with another CIDR of the VPC", block)
		},
	}
})
