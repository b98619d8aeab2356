package rules

var _ = define("AWS::IAM::OIDCProvider", func() rules {
	return rules{values: Values{"Arn": "arn:${Partition}:iam::${Account}:oidc-provider/${after:Url,://}"}}
})
