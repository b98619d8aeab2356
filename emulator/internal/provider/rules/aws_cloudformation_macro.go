package rules

var _ = define("AWS::CloudFormation::Macro", func() rules {
	return rules{values: Values{"Id": "${Name}"}}
})
