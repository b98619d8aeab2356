package rules

var _ = define("AWS::ServiceDiscovery::PublicDnsNamespace", func() rules {
	return rules{values: Values{"Id": "ns-${lower:16}"}}
})
