package rules

var _ = define("AWS::WAFv2::IPSet", func() rules {
	return rules{values: wafValues("ipset")}
})
