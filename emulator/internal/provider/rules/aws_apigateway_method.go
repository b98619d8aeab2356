package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::ApiGateway::Method", func() rules {
	return rules{
		check:         checkMethod,
		checkSettings: checkIntegration,
	}
})

// checkMethod follows PutMethod: httpMethod, authorizationType, authorizerId, requestParameters.
func checkMethod(c *check) {
	c.needsAPIResource("ResourceId")
	c.refuse(!matches(`(?i)GET|PUT|POST|DELETE|PATCH|HEAD|OPTIONS|ANY|`, c.Text("HttpMethod")), "Invalid HTTP method specified")
	authorization := strings.ToUpper(c.Text("AuthorizationType"))
	c.refuse(!oneOf(authorization, "", "NONE", "AWS_IAM", "CUSTOM", "COGNITO_USER_POOLS"), "Invalid authorization type specified")
	if oneOf(authorization, "CUSTOM", "COGNITO_USER_POOLS") {
		c.refuse(!has(c.Properties, "AuthorizerId") || c.missing("AWS::ApiGateway::Authorizer", c.Text("AuthorizerId")),
			"Invalid authorizer ID specified. Setting the authorization type to CUSTOM or COGNITO_USER_POOLS requires a valid authorizer.")
	}
	for _, name := range slices.Sorted(maps.Keys(c.Object("RequestParameters"))) {
		c.refuse(!matches(`method\.request\.(querystring|multivaluequerystring|path|header|multivalueheader)\..+`, name), invalidMapping, name)
	}
}

const invalidMapping = "Invalid mapping expression specified: Validation Result: warnings : [], errors : [Invalid mapping expression specified: %s]"

// checkIntegration follows PutIntegration: integrationHttpMethod, uri, requestParameters, timeoutInMillis.
func checkIntegration(c *check) {
	integration := c.Object("Integration")
	kind, uri := integration.Text("Type"), integration.Text("Uri")
	c.refuse(differ(kind, "MOCK") && !has(integration, "IntegrationHttpMethod"), "Enumeration value for HttpMethod must be non-empty")
	if uri != "" || !integration.Has("Uri") {
		c.refuse(strings.HasPrefix(kind, "HTTP") && !matches(`(?is)https?://.+`, uri), "Invalid HTTP endpoint specified for URI")
		c.refuse(strings.HasPrefix(kind, "AWS") && !strings.HasPrefix(uri, "arn:"), "Invalid ARN specified in the request")
		c.refuse(strings.HasPrefix(kind, "AWS") && !matches(`(?s)arn:[^:]+:apigateway:[^:]*:[^:]+:(path|action)/.*`, uri), "AWS ARN for integration must contain path or action")
	}
	c.between("Integration/TimeoutInMillis", 50, 300000)
	parameters := integration.Object("RequestParameters")
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		source := parameters.Text(name)
		c.refuse(matches(`method\.request\.(querystring|header)\..+`, source) && !c.Object("RequestParameters").Has(source), invalidMapping, source)
	}
	for _, response := range integration.Objects("IntegrationResponses") {
		checkResponseHeaders(c, response.Object("ResponseParameters"))
	}
}

// checkResponseHeaders follows PutIntegrationResponse, responseParameters, and deliveryhero/serverless-aws-documentation#91.
func checkResponseHeaders(c *check, headers provider.Properties) {
	declared := objects(c.Properties, "MethodResponses/ResponseParameters")
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		c.refuse(!matches(`(?s)\s*('.*'|(integration\.response|context|stageVariables)\..+)?\s*`, headers.Text(name)), invalidMapping, headers.Text(name))
		c.refuse(!slices.ContainsFunc(declared, func(p provider.Properties) bool { return p.Has(name) }),
			"Invalid mapping expression specified: Validation Result: warnings : [], errors : [Invalid mapping expression parameter specified: %s]", name)
	}
}
