package rules

var _ = define("AWS::WAFv2::WebACL", func() rules {
	return rules{values: wafValues("webacl")}
})

func wafValues(kind string) Values {
	return Values{
		"Name":    "${LogicalID}-${alnum:12}",
		"(scope)": "${is:Scope,CLOUDFRONT}global || regional",
		"Arn":     "${arn:wafv2}${(scope)}/" + kind + "/${Name}/${Id}",
	}
}
