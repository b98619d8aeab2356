package rules

var _ = define("AWS::ApiGateway::GatewayResponse", func() rules {
	return rules{values: Values{"Id": "${RestApiId}:${ResponseType}"}}
})
