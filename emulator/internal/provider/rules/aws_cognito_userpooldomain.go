package rules

var _ = define("AWS::Cognito::UserPoolDomain", func() rules {
	return rules{
		values: Values{"CloudFrontDistribution": cloudFrontHost},
		check:  func(c *check) { c.needsUserPool() },
	}
})
