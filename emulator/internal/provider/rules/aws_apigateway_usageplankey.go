package rules

var _ = define("AWS::ApiGateway::UsagePlanKey", func() rules {
	return rules{values: Values{"Id": "${KeyId}:${UsagePlanId}"}}
})
