package rules

var _ = define("AWS::WAFv2::RegexPatternSet", func() rules {
	return rules{values: wafValues("regexpatternset")}
})
