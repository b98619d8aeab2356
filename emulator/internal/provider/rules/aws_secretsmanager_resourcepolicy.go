package rules

var _ = define("AWS::SecretsManager::ResourcePolicy", func() rules {
	return rules{
		check: func(c *check) {
			// PutResourcePolicy.
			c.needs("SecretId", secretType, missingSecret)
			c.checkResourcePolicy("ResourcePolicy", "This resource policy contains a syntax error or an unsupported principal.")
		},
	}
})
