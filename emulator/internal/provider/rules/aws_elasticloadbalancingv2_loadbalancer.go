package rules

import (
	"cmp"
	"slices"
	"strings"
)

var _ = define("AWS::ElasticLoadBalancingV2::LoadBalancer", func() rules {
	return rules{
		values: Values{
			IdentifierKey:          "${Name}",
			"Name":                 "${name:32}",
			"(kind)":               "${is:Type,network}net || ${is:Type,gateway}gwy || app",
			"LoadBalancerName":     "${Name}",
			"LoadBalancerFullName": "${(kind)}/${Name}/${hex:16}",
			"LoadBalancerArn":      "${arn:elasticloadbalancing}loadbalancer/${LoadBalancerFullName}",
			"DNSName": "${is:Type,network}${Name}-${last:LoadBalancerArn}.elb.${Region}.${URLSuffix} || " +
				"${is:Scheme,internal}internal-${Name}-${digits:10}.${Region}.elb.${URLSuffix} || " +
				"${Name}-${digits:10}.${Region}.elb.${URLSuffix}",
		},
		check:       checkBalancer,
		checkDelete: checkBalancerProtection,
	}
})

const balancerType = "AWS::ElasticLoadBalancingV2::LoadBalancer"

// checkBalancer follows CreateLoadBalancer: Name, Subnets, SubnetMappings.
func checkBalancer(c *check) {
	checkBalancingName(c)
	c.refuse(strings.HasPrefix(c.Text("Name"), "internal-"), "The load balancer name '%s' cannot begin with 'internal-'", c.Text("Name"))
	c.refuse(countGiven(c.Properties, "Subnets", "SubnetMappings") != 1, "You must specify either subnets or subnet mappings, but not both")
	c.needsNetwork("Subnets", "SecurityGroups")
	c.needsSubnets("SubnetMappings/SubnetId")
	subnets := append(c.Texts("Subnets"), texts(c.Properties, "SubnetMappings/SubnetId")...)
	c.refuse(cmp.Or(c.Text("Type"), "application") == "application" && c.zonesOf(subnets) == 1 && !has(c.find(subnetType, subnets[0]), "OutpostArn"),
		"At least two subnets in two different Availability Zones must be specified")
	c.refuse(c.zonesOf(subnets) < len(slices.Compact(slices.Sorted(slices.Values(subnets)))), "A load balancer cannot be attached to multiple subnets in the same Availability Zone")
	// Recalled.
	if subnets != nil && !c.updating() && c.Text("Scheme") != "internal" && c.Text("Type") != "gateway" {
		vpc := c.vpcOf(subnetType, subnets[0])
		c.refuse(c.find(vpcType, vpc) != nil && c.where(attachmentType, "VpcId", vpc) == nil, "VPC %s has no internet gateway", vpc)
	}
}

func checkBalancingName(c *check) {
	name := c.Text("Name")
	c.refuse(len(name) > 32, "The name '%s' cannot be longer than '32' characters", name)
	c.refuse(!matches(`[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?|`, name), "The name '%s' can only contain characters that are alphanumeric characters and hyphens(-), and cannot begin or end with a hyphen", name)
}

// checkBalancerProtection follows DeleteLoadBalancer.
func checkBalancerProtection(c *check) {
	for _, setting := range c.Objects("LoadBalancerAttributes") {
		c.refuse(setting.Text("Key") == "deletion_protection.enabled" && setting.Flag("Value"), "Load balancer '%s' cannot be deleted because deletion protection is enabled", c.Current.PhysicalID)
	}
}
