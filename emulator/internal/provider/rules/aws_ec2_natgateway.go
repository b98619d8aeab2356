package rules

import "strings"

var _ = define("AWS::EC2::NatGateway", func() rules {
	return rules{
		values: Values{"EniId": "eni-0${hex:16}"},
		check: func(c *check) {
			// CreateNatGateway: SubnetId, AllocationId.
			c.needsSubnets("SubnetId")
			private := strings.EqualFold(c.Text("ConnectivityType"), "private")
			c.refuse(private && has(c.Properties, "AllocationId"), "AllocationId cannot be specified for a private NAT gateway.")
			c.refuse(!private && has(c.Properties, "SubnetId") && !has(c.Properties, "AllocationId"), "AllocationId is required for a public NAT gateway.")
			c.refuse(!matches(`eipalloc-.+|`, c.Text("AllocationId")), "The elastic IP allocation ID '%s' is malformed", c.Text("AllocationId"))
		},
	}
})
