package rules

import (
	"slices"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::ApiGateway::UsagePlan", func() rules {
	return rules{check: checkUsagePlan}
})

// checkUsagePlan is recalled. A stage is made by a resource of its own, or by a deployment.
func checkUsagePlan(c *check) {
	for _, stage := range c.Objects("ApiStages") {
		api, name := stage.Text("ApiId"), stage.Text("Stage")
		inAPI := func(r provider.Resource) bool { return r.Properties.Text("RestApiId") == api }
		made := slices.ContainsFunc(c.where("AWS::ApiGateway::Stage", "StageName", name), inAPI) ||
			slices.ContainsFunc(c.where("AWS::ApiGateway::Deployment", "StageName", name), inAPI)
		c.notFound(c.missing(restAPIType, api) || c.find(restAPIType, api) != nil && name != "" && !made && !c.usedBefore(name), "API Stage not found: %s:%s", api, name)
	}
}
