package rules

import (
	"net/netip"
	"slices"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::EC2::Subnet", func() rules {
	return rules{
		values:      Values{"Ipv6CidrBlocks": "${Ipv6CidrBlock}", LengthKey + "Ipv6CidrBlocks": "${if:Ipv6CidrBlock}1 || 0", "OutpostArn": ""},
		check:       checkSubnet,
		checkDelete: checkSubnetIsEmpty,
	}
})

// checkSubnet follows CreateSubnet.
func checkSubnet(c *check) {
	c.needsVPC("VpcId")
	c.checkZones("AvailabilityZone")
	c.refuse(countGiven(c.Properties, "AvailabilityZone", "AvailabilityZoneId") > 1, "The parameters availabilityZone and availabilityZoneId cannot be used together.")
	c.refuse(countGiven(c.Properties, "CidrBlock", "Ipv4IpamPoolId") == 0 && !c.Flag("Ipv6Native"), "The request must contain the parameter cidrBlock or ipv4IpamPoolId")
	c.checkCIDR(c.Properties, "Ipv6CidrBlock")
	block := c.checkCIDR(c.Properties, "CidrBlock")
	if !block.IsValid() || c.updating() {
		return
	}
	c.refuse(block.Bits() < 16 || block.Bits() > 28 || isOutsideVPC(c, block), "The CIDR '%s' is invalid.", c.Text("CidrBlock"))
	// Made-up ids are often used again, so only a VPC that the emulator holds has a known layout.
	if c.find(vpcType, c.Text("VpcId")) != nil {
		for _, other := range c.siblings("VpcId") {
			c.duplicate(overlaps(block, other.Properties.Text("CidrBlock")), "The CIDR '%s' conflicts with another subnet", c.Text("CidrBlock"))
		}
	}
}

func isOutsideVPC(c *check, block netip.Prefix) bool {
	vpc, held := c.Region.Find(vpcType, c.Text("VpcId"))
	return held && !slices.ContainsFunc(append(c.where("AWS::EC2::VPCCidrBlock", "VpcId", vpc.PhysicalID), vpc), func(r provider.Resource) bool {
		outer, _ := netip.ParsePrefix(r.Properties.Text("CidrBlock"))
		return r.Properties.Has("Ipv4IpamPoolId") || outer.Overlaps(block) && outer.Bits() <= block.Bits()
	})
}

// checkSubnetIsEmpty follows DeleteSubnet.
func checkSubnetIsEmpty(c *check) {
	for _, typeName := range []string{"AWS::EC2::Instance", "AWS::EC2::NatGateway", "AWS::EC2::NetworkInterface", "AWS::EFS::MountTarget"} {
		c.refuse(c.where(typeName, "SubnetId", c.Identifier) != nil, "The subnet '%s' has dependencies and cannot be deleted.", c.Identifier)
	}
}
