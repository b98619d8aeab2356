package rules

import "github.com/cfn-parity/cfn-parity/emulator/internal/provider"

var _ = define("AWS::ApiGateway::RestApi", func() rules {
	return rules{
		values: Values{"RestApiId": "${lower:10}", "RootResourceId": "${lower:10}"},
		check:  checkRestAPI,
	}
})

const restAPIType = "AWS::ApiGateway::RestApi"

// checkRestAPI follows CreateRestApi: name, minimumCompressionSize, endpointConfiguration.
func checkRestAPI(c *check) {
	c.refuse(countGiven(c.Properties, "Name", "Body", "BodyS3Location") == 0, "Invalid REST API name specified")
	c.between("MinimumCompressionSize", 0, 10485760)
	c.among("EndpointConfiguration/Types", "EDGE", "REGIONAL", "PRIVATE")
}

// needsRestAPI returns the API that the resource belongs to, if the emulator holds it and all of its
// parts, which it does not for one that was imported or cloned.
func (c *check) needsRestAPI() (api provider.Resource, whole bool) {
	c.needs("RestApiId", restAPIType, "Invalid API identifier specified "+c.Region.Env.Account+":%s")
	api, whole = c.Region.Find(restAPIType, c.Text("RestApiId"))
	return api, whole && countGiven(api.Properties, "Body", "BodyS3Location", "CloneFrom") == 0
}

// needsAPIResource refuses a property that names neither the API's root nor one of its resources.
func (c *check) needsAPIResource(property string) {
	const resourceType = "AWS::ApiGateway::Resource"
	if api, whole := c.needsRestAPI(); whole && c.Text(property) != attribute(api, "RootResourceId") {
		c.needs(property, resourceType, "Invalid Resource identifier specified")
		c.notFound(differ(c.find(resourceType, c.Text(property)).Text("RestApiId"), api.PhysicalID), "Invalid Resource identifier specified")
	}
}
