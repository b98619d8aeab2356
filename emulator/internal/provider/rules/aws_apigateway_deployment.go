package rules

import (
	"slices"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::ApiGateway::Deployment", func() rules {
	return rules{check: checkDeployment}
})

// checkDeployment follows cloudtools/troposphere#496 and aws/serverless-application-model#54.
func checkDeployment(c *check) {
	checkStageName(c)
	if api, whole := c.needsRestAPI(); whole && !c.updating() {
		// Recalled.
		c.refuse(text(api.Properties, "EndpointConfiguration/Types") == "PRIVATE" && !has(api.Properties, "Policy"), "Private REST API doesn't have a resource policy attached to it")
		methods := c.where("AWS::ApiGateway::Method", "RestApiId", api.PhysicalID)
		c.refuse(methods == nil, "The REST API doesn't contain any methods")
		c.refuse(slices.ContainsFunc(methods, func(m provider.Resource) bool { return !m.Properties.Has("Integration") }), "No integration defined for method")
	}
}
