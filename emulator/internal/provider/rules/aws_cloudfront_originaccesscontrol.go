package rules

var _ = define("AWS::CloudFront::OriginAccessControl", func() rules {
	return rules{values: Values{"Id": cloudFrontID}}
})
