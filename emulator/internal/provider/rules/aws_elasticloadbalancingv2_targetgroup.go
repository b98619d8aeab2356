package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::ElasticLoadBalancingV2::TargetGroup", func() rules {
	return rules{
		values: Values{
			IdentifierKey:         "${Name}",
			"Name":                "${name:32}",
			"TargetGroupName":     "${Name}",
			"TargetGroupFullName": "targetgroup/${Name}/${hex:16}",
			"TargetGroupArn":      "${arn:elasticloadbalancing}${TargetGroupFullName}",
		},
		check: checkTargetGroup,
	}
})

const targetGroupType = "AWS::ElasticLoadBalancingV2::TargetGroup"

// checkTargetGroup follows CreateTargetGroup, and the members that its errors name.
func checkTargetGroup(c *check) {
	checkBalancingName(c)
	c.needsVPC("VpcId")
	if c.Text("TargetType") == "lambda" {
		c.refuse(countGiven(c.Properties, "Port", "Protocol") > 0, "Port and protocol cannot be specified for target groups with target type 'lambda'")
		return
	}
	c.refuse(countGiven(c.Properties, "Port", "Protocol", "VpcId") < 3, "A port, a protocol and a VPC ID must be specified")
	c.refuse(c.Has("HealthCheckEnabled") && !c.Flag("HealthCheckEnabled"), "Health check enabled must be true for target groups with target type '%s'", cmp.Or(c.Text("TargetType"), "instance"))
	c.refuse(strings.HasPrefix(c.Text("Protocol"), "HTTP") && c.Text("HealthCheckProtocol") == "TCP", "Health check protocol 'TCP' is not supported for target groups with the %s protocol", c.Text("Protocol"))
	// Recalled.
	c.refuse(!matches(`/.*|`, c.Text("HealthCheckPath")), "Health check path '%s' must begin with a '/' character", c.Text("HealthCheckPath"))
	c.refuse(strings.HasPrefix(c.Text("Protocol"), "HTTP") && number(c.Properties, "HealthCheckTimeoutSeconds", 0) >= number(c.Properties, "HealthCheckIntervalSeconds", 30),
		"Health check interval must be greater than the timeout.")
}

// isBalanced reports whether a listener or one of its rules sends traffic to a target group.
func (c *check) isBalanced(groupARN string) bool {
	return slices.ContainsFunc(append(c.Region.All(listenerType), c.Region.All(listenerType+"Rule")...), func(r provider.Resource) bool {
		return mentions(map[string]any(r.Properties), groupARN)
	})
}
