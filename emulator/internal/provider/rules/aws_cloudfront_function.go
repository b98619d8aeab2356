package rules

var _ = define("AWS::CloudFront::Function", func() rules {
	return rules{values: Values{"FunctionMetadata.FunctionARN": "${FunctionARN}"}}
})
