package rules

var _ = define("AWS::ApiGatewayV2::DomainName", func() rules {
	return rules{values: Values{"RegionalDomainName": apiDomainHost}}
})
