package rules

var _ = define("AWS::ElasticLoadBalancing::LoadBalancer", func() rules {
	return rules{values: Values{
		"LoadBalancerName":               "${name:32}",
		"DNSName":                        "${LoadBalancerName}-${digits:10}.${Region}.elb.${URLSuffix}",
		"CanonicalHostedZoneName":        "${DNSName}",
		"CanonicalHostedZoneNameID":      "Z${upper:13}",
		"SourceSecurityGroup.OwnerAlias": "${Account}",
	}}
})
