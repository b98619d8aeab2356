package rules

var _ = define("AWS::EMR::Cluster", func() rules {
	return rules{values: Values{"Id": "j-${upper:13}"}}
})
