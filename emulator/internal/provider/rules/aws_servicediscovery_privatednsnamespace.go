package rules

var _ = define("AWS::ServiceDiscovery::PrivateDnsNamespace", func() rules {
	return rules{values: Values{"Id": "ns-${lower:16}"}}
})
