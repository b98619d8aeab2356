package rules

var _ = define("AWS::CDK::Metadata", func() rules {
	return rules{values: Values{RefKey: "${uuid}"}}
})
