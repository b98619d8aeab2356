package rules

import "slices"

var _ = define("AWS::Cognito::UserPool", func() rules {
	return rules{
		values: Values{
			"UserPoolId":   "${Region}_${alnum:9}",
			"ProviderName": "cognito-idp.${Region}.${URLSuffix}/${UserPoolId}",
			"ProviderURL":  "https://${ProviderName}",
		},
		check: checkUserPool,
		checkDelete: func(c *check) {
			// CreateUserPool, DeletionProtection.
			c.refuse(c.Text("DeletionProtection") == "ACTIVE", "The user pool cannot be deleted because deletion protection is activated. Deletion protection must be inactivated first.")
		},
	}
})

// checkUserPool is recalled.
func checkUserPool(c *check) {
	c.refuse(countGiven(c.Properties, "AliasAttributes", "UsernameAttributes") > 1, "Only one of the aliasAttributes or usernameAttributes can be set in a user pool.")
	for _, name := range []string{"AliasAttributes", "UsernameAttributes"} {
		c.invalidRequest(c.updating() && !slices.Equal(slices.Sorted(slices.Values(c.old.Texts(name))), slices.Sorted(slices.Values(c.Texts(name)))),
			"Invalid request provided: Updates are not allowed for property - %s.", name)
	}
}

func (c *check) needsUserPool() {
	c.needs("UserPoolId", "AWS::Cognito::UserPool", "User pool %s does not exist.")
}
