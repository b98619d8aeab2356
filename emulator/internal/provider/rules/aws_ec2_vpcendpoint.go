package rules

import "cmp"

var _ = define("AWS::EC2::VPCEndpoint", func() rules {
	return rules{
		values: Values{
			"DnsEntries":                      "Z${upper:13}:${Id}-${lower:8}.${(service)}.${Region}.vpce.${URLSuffix}",
			"(regional)":                      "${after:ServiceName,amazonaws.}",
			"(service)":                       "${after:(regional),.} || service",
			LengthKey + "DnsEntries":          "${len:SubnetIds}",
			LengthKey + "NetworkInterfaceIds": "${len:SubnetIds}",
		},
		check: checkEndpoint,
	}
})

// checkEndpoint follows CreateVpcEndpoint: VpcEndpointType, SubnetIds, RouteTableIds, PrivateDnsEnabled.
func checkEndpoint(c *check) {
	c.needsVPC("VpcId")
	c.needsNetwork("SubnetIds", "SecurityGroupIds")
	c.needsRouteTables("RouteTableIds")
	service := c.Text("ServiceName")
	if cmp.Or(c.Text("VpcEndpointType"), "Gateway") == "Gateway" {
		c.refuse(!matches(`.*\.(s3|s3express|dynamodb)|`, service), "Endpoint type (Gateway) does not match available service types ([Interface]).")
		c.refuse(countGiven(c.Properties, "SubnetIds", "SecurityGroupIds") > 0, "Subnet IDs and security groups are only supported for Interface and GatewayLoadBalancer type VPC Endpoints.")
		return
	}
	c.refuse(has(c.Properties, "RouteTableIds"), "Route table IDs are only supported for Gateway type VPC Endpoint.")
	c.refuse(c.zonesOf(c.Texts("SubnetIds")) < len(c.Texts("SubnetIds")), "Found another VPC endpoint subnet in the availability zone.")
	vpc := c.find(vpcType, c.Text("VpcId"))
	c.refuse(c.Flag("PrivateDnsEnabled") && vpc != nil && !vpc.Flag("EnableDnsHostnames"),
		"Enabling private DNS requires both enableDnsSupport and enableDnsHostnames VPC attributes set to true for %s", c.Text("VpcId"))
}
