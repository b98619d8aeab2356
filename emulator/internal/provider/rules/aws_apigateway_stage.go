package rules

import (
	"maps"
	"slices"
)

var _ = define("AWS::ApiGateway::Stage", func() rules {
	return rules{check: checkStage}
})

// checkStage follows CreateStage: stageName, deploymentId, variables.
func checkStage(c *check) {
	c.needsRestAPI()
	checkStageName(c)
	c.needs("DeploymentId", "AWS::ApiGateway::Deployment", "Invalid deployment identifier specified")
	for _, name := range slices.Sorted(maps.Keys(c.Object("Variables"))) {
		c.refuse(!matches(`\w+`, name), "Invalid stage variable name: %s. Please use names with alphanumeric characters and underscores.", name)
	}
	checkStageLogging(c)
	// Recalled: a deployment that names a stage makes it.
	for _, deployment := range c.where("AWS::ApiGateway::Deployment", "StageName", c.Text("StageName")) {
		c.duplicate(!c.updating() && !c.Differs(deployment.Properties, "RestApiId"), "Stage already exists")
	}
}

func checkStageLogging(c *check) {
	// AccessLogSettings, format. That the extended id will do is recalled.
	format := text(c.Properties, "AccessLogSetting/Format")
	c.refuse(format != "" && !matches(`(?s).*context\.(requestId|extendedRequestId).*`, format), "Access Log format must include either $context.requestId or $context.extendedRequestId")
	// aws-samples/amazon-bedrock-knowledgebase-slackbot#6. The role is set once for a region, so it is a reference.
	logs := format != "" || slices.ContainsFunc(texts(c.Properties, "MethodSettings/LoggingLevel"), func(level string) bool { return oneOf(level, "INFO", "ERROR") })
	c.refuse(logs && c.Region.Strict && len(c.Region.Store.Identifiers("AWS::ApiGateway::Account")) == 0, "CloudWatch Logs role ARN must be set in account settings to enable logging")
}

func checkStageName(c *check) {
	c.refuse(!matches(`[a-zA-Z0-9_-]{0,128}`, c.Text("StageName")), "Stage name only allows a-zA-Z0-9_")
}
