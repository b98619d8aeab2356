package rules

import "strings"

var _ = define("AWS::ElasticLoadBalancingV2::Listener", func() rules {
	return rules{
		values: Values{
			"ListenerArn": "${arn:elasticloadbalancing}listener/${after:LoadBalancerArn,:loadbalancer/}/${hex:16}",
		},
		check: checkListener,
	}
})

const listenerType = "AWS::ElasticLoadBalancingV2::Listener"

// checkListener follows CreateListener: Protocol, Port, Certificates, DefaultActions.
func checkListener(c *check) {
	c.needs("LoadBalancerArn", balancerType, "Load balancer '%s' not found")
	protocol, balancer := c.Text("Protocol"), c.Text("LoadBalancerArn")
	c.refuse(strings.Contains(balancer, "/app/") && !oneOf(protocol, "HTTP", "HTTPS"), "Listener protocol '%s' must be one of 'HTTP, HTTPS'", protocol)
	c.refuse(strings.Contains(balancer, "/net/") && strings.HasPrefix(protocol, "HTTP"), "Listener protocol '%s' must be one of 'UDP, TCP, TCP_UDP, TLS'", protocol)
	secure := oneOf(protocol, "HTTPS", "TLS")
	c.refuse(secure && !has(c.Properties, "Certificates"), "A certificate must be specified for %s listeners", protocol)
	c.refuse(!secure && has(c.Properties, "Certificates"), "A certificate cannot be specified for %s listeners", protocol)
	c.duplicate(c.siblings("LoadBalancerArn", "Port") != nil, "A listener already exists on this port for this load balancer '%s'", balancer)
	checkActions(c, "DefaultActions")
}

func checkActions(c *check, property string) {
	c.needs(property+"/TargetGroupArn", targetGroupType, "Target groups '%s' not found")
	for _, action := range c.Objects(property) {
		c.refuse(action.Text("Type") == "forward" && countGiven(action, "TargetGroupArn", "ForwardConfig") == 0, "A target group ARN must be specified")
	}
}
