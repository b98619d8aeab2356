package rules

var _ = define("AWS::Cognito::IdentityPool", func() rules {
	return rules{values: Values{"Id": "${Region}:${uuid}"}}
})
