package rules

var _ = define("AWS::EC2::VPC", func() rules {
	return rules{checkDelete: checkVPCIsEmpty}
})

// checkVPCIsEmpty follows DeleteVpc.
func checkVPCIsEmpty(c *check) {
	for _, typeName := range []string{subnetType, groupType, routeTableType, "AWS::EC2::NetworkAcl", attachmentType} {
		c.refuse(c.where(typeName, "VpcId", c.Identifier) != nil, "The vpc '%s' has dependencies and cannot be deleted.", c.Identifier)
	}
}
