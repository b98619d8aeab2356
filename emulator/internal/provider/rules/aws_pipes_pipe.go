package rules

var _ = define("AWS::Pipes::Pipe", func() rules {
	return rules{
		check: func(c *check) {
			// Recalled.
			c.assumes("RoleArn", "pipes", "Failed to assume the execution role. Please update the role's trust policy to allow pipes.amazonaws.com.")
		},
	}
})
