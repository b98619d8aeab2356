package rules

var _ = define("AWS::EC2::NetworkAclEntry", func() rules {
	return rules{
		values: Values{"Id": "${name:64}"},
		check:  checkACLEntry,
	}
})

// checkACLEntry follows CreateNetworkAclEntry: RuleNumber, CidrBlock, PortRange.
func checkACLEntry(c *check) {
	c.needsNetworkACL("NetworkAclId")
	c.between("RuleNumber", 1, 32766)
	c.refuse(countGiven(c.Properties, "CidrBlock", "Ipv6CidrBlock") != 1, "Exactly one of cidrBlock and ipv6CidrBlock must be specified.")
	c.checkCIDR(c.Properties, "CidrBlock")
	c.checkCIDR(c.Properties, "Ipv6CidrBlock")
	c.refuse(oneOf(c.Text("Protocol"), "6", "17") && !c.Has("PortRange"), "The request must contain the parameter portRange for TCP and UDP.")
	for _, other := range c.siblings("NetworkAclId", "RuleNumber") {
		c.duplicate(other.Properties.Flag("Egress") == c.Flag("Egress"), "The network acl entry identified by %s already exists.", c.Text("RuleNumber"))
	}
}
