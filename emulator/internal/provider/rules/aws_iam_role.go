package rules

var _ = define("AWS::IAM::Role", func() rules {
	return rules{
		check:         checkRole,
		checkSettings: checkManagedPolicies,
	}
})

func checkRole(c *check) {
	// aws-cloudformation/cfn-lint#4287; hashicorp/terraform-provider-aws#8905. The emulated IAM checks the rest.
	principal := c.invalidPrincipal(c.Document("AssumeRolePolicyDocument"))
	c.refuse(principal != "", "Invalid principal in policy: %s", principal)
}
