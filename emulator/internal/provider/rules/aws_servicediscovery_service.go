package rules

var _ = define("AWS::ServiceDiscovery::Service", func() rules {
	return rules{values: Values{"Id": "srv-${lower:16}"}}
})
