package rules

var _ = define("AWS::Lambda::LayerVersionPermission", func() rules {
	return rules{values: Values{"Id": "${LayerVersionArn}#${name:100}"}}
})
