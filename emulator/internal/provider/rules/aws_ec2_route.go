package rules

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::EC2::Route", func() rules {
	return rules{
		values: Values{"CidrBlock": "${DestinationCidrBlock} || ${DestinationIpv6CidrBlock} || ${DestinationPrefixListId}"},
		check:  checkRoute,
	}
})

const gatewayType = "AWS::EC2::InternetGateway"

// checkRoute follows CreateRoute.
func checkRoute(c *check) {
	c.refuse(countGiven(c.Properties, "DestinationCidrBlock", "DestinationIpv6CidrBlock", "DestinationPrefixListId") == 0,
		"The request must contain the parameter destinationCidrBlock or destinationIpv6CidrBlock or destinationPrefixListId")
	targets := 0
	for name := range c.Properties {
		if name != "RouteTableId" && !strings.HasPrefix(name, "Destination") {
			targets += countGiven(c.Properties, name)
		}
	}
	c.refuse(targets != 1, "The request must contain exactly one of gatewayId, localGatewayId, carrierGatewayId, natGatewayId, networkInterfaceId, "+
		"vpcPeeringConnectionId, egressOnlyInternetGatewayId, transitGatewayId, vpcEndpointId, coreNetworkArn or instanceId")
	c.checkCIDR(c.Properties, "DestinationCidrBlock")
	c.checkCIDR(c.Properties, "DestinationIpv6CidrBlock")
	c.needsRouteTables("RouteTableId")
	c.needs("NatGatewayId", "AWS::EC2::NatGateway", "The natGateway ID '%s' does not exist")

	// aws/aws-cdk#1140, for a gateway that is not attached.
	gateway, table := c.Text("GatewayId"), c.Text("RouteTableId")
	c.notFound(strings.HasPrefix(gateway, "nat-") || strings.HasPrefix(gateway, "igw-") && c.missing(gatewayType, gateway), "The gateway ID '%s' does not exist", gateway)
	if vpc := c.vpcOf(routeTableType, table); vpc != "" && c.find(gatewayType, gateway) != nil {
		c.refuse(!slices.ContainsFunc(c.where(attachmentType, "InternetGatewayId", gateway), func(r provider.Resource) bool { return r.Properties.Text("VpcId") == vpc }),
			"route table %s and network gateway %s belong to different networks", table, gateway)
	}
}
