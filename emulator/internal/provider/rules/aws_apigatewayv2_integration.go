package rules

var _ = define("AWS::ApiGatewayV2::Integration", func() rules {
	return rules{
		check: func(c *check) {
			// CreateIntegration: IntegrationType, PayloadFormatVersion.
			if c.needsAPI() == "HTTP" {
				c.refuse(oneOf(c.Text("IntegrationType"), "AWS", "HTTP", "MOCK"), "Currently, an API with a protocol type of HTTP may only be associated with proxy integrations (AWS_PROXY, HTTP_PROXY)")
				c.refuse(c.Text("IntegrationType") == "AWS_PROXY" && !c.Has("PayloadFormatVersion"), "PayloadFormatVersion is a required parameter for integration of type AWS_PROXY")
				c.refuse(c.Text("IntegrationType") == "HTTP_PROXY" && differ(c.Text("PayloadFormatVersion"), "1.0"), "PayloadFormatVersion %s is not supported for HTTP_PROXY integrations", c.Text("PayloadFormatVersion"))
			}
		},
	}
})
