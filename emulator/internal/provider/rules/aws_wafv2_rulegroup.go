package rules

var _ = define("AWS::WAFv2::RuleGroup", func() rules {
	return rules{values: wafValues("rulegroup")}
})
