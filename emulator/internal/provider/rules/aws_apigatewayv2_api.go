package rules

var _ = define("AWS::ApiGatewayV2::Api", func() rules {
	return rules{
		values: Values{
			"ApiId": "${lower:10}",
			"ApiEndpoint": "${is:ProtocolType,WEBSOCKET}wss://${ApiId}.execute-api.${Region}.${URLSuffix} || " +
				"https://${ApiId}.execute-api.${Region}.${URLSuffix}",
			"ExecuteApiArn": "${arn:execute-api}${ApiId}",
		},
		check: func(c *check) {
			// CreateApi: Name, ProtocolType, RouteSelectionExpression.
			c.invalidRequest(countGiven(c.Properties, "Body", "BodyS3Location") == 0 && countGiven(c.Properties, "Name", "ProtocolType") < 2, "Name and ProtocolType are required when no definition is given.")
			c.refuse(c.Text("ProtocolType") == "WEBSOCKET" && !has(c.Properties, "RouteSelectionExpression"), "Invalid routeSelectionExpression")
			// Recalled.
			cors := c.Object("CorsConfiguration")
			c.refuse(cors.Flag("AllowCredentials") && oneOf("*", cors.Texts("AllowOrigins")...), "allow-credentials is not supported if 'allow-origin' is *")
		},
	}
})

// needsAPI returns the protocol of the API that the resource belongs to, or "".
func (c *check) needsAPI() string {
	c.needs("ApiId", "AWS::ApiGatewayV2::Api", "Invalid API identifier specified %s")
	return c.find("AWS::ApiGatewayV2::Api", c.Text("ApiId")).Text("ProtocolType")
}
