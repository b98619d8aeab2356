package rules

var _ = define("AWS::EC2::VPCGatewayAttachment", func() rules {
	return rules{
		values: Values{"AttachmentType": "${if:VpnGatewayId}VGW || IGW"},
		check:  checkAttachment,
	}
})

const attachmentType = "AWS::EC2::VPCGatewayAttachment"

// checkAttachment follows AttachInternetGateway. That a gateway has one VPC is recalled.
func checkAttachment(c *check) {
	c.invalidRequest(countGiven(c.Properties, "InternetGatewayId", "VpnGatewayId") != 1, "Exactly one of InternetGatewayId and VpnGatewayId must be specified")
	c.needsVPC("VpcId")
	c.needs("InternetGatewayId", gatewayType, "The internetGateway ID '%s' does not exist")
	c.duplicate(c.find(gatewayType, c.Text("InternetGatewayId")) != nil && c.otherSiblings("InternetGatewayId") != nil, "resource %s is already attached to a network", c.Text("InternetGatewayId"))
}
