package rules

var _ = define("AWS::ServiceDiscovery::HttpNamespace", func() rules {
	return rules{values: Values{"Id": "ns-${lower:16}"}}
})
