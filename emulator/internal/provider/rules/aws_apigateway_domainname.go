package rules

var _ = define("AWS::ApiGateway::DomainName", func() rules {
	return rules{values: Values{"DistributionDomainName": cloudFrontHost, "DistributionHostedZoneId": "Z2FDTNDATAQYW2", "RegionalDomainName": apiDomainHost}}
})
