package rules

var _ = define("AWS::Lambda::CodeSigningConfig", func() rules {
	return rules{values: Values{"CodeSigningConfigId": "csc-0${hex:16}"}}
})
