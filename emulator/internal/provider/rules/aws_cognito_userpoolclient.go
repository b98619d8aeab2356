package rules

import "slices"

var _ = define("AWS::Cognito::UserPoolClient", func() rules {
	return rules{
		values: Values{"ClientId": "${lower:26}", "ClientSecret": "${lower:51}", "Name": "${ClientName}"},
		check:  checkPoolClient,
	}
})

// checkPoolClient follows CreateUserPoolClient: AllowedOAuthFlows, CallbackURLs, DefaultRedirectURI.
func checkPoolClient(c *check) {
	c.needsUserPool()
	flows := c.Texts("AllowedOAuthFlows")
	machine := slices.Contains(flows, "client_credentials")
	c.refuse(machine && len(flows) > 1, "client_credentials flow can not be selected along with code flow or implicit flow.")
	c.refuse(machine && !c.Flag("GenerateSecret"), "client_credentials flow can not be selected if client does not have a client secret.")
	c.refuse(c.Flag("AllowedOAuthFlowsUserPoolClient") && flows != nil && !machine && !has(c.Properties, "CallbackURLs"), "CallbackUrls can not be empty when code flow or implicit flow is selected")
	redirect := c.Text("DefaultRedirectURI")
	c.refuse(redirect != "" && !slices.Contains(c.Texts("CallbackURLs"), redirect), "The default redirect uri must be in the list of callback urls")
}
