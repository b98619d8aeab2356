package rules

var _ = define("AWS::CloudFront::CloudFrontOriginAccessIdentity", func() rules {
	return rules{values: Values{"Id": cloudFrontID, "S3CanonicalUserId": "${hex:96}"}}
})
