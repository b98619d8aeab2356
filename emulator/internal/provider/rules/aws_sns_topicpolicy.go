package rules

var _ = define("AWS::SNS::TopicPolicy", func() rules {
	return rules{
		check: func(c *check) {
			// Recalled.
			c.refuse(c.invalidPrincipal(c.Document("PolicyDocument")) != "", "Invalid parameter: Policy Error: PrincipalNotFound")
		},
	}
})
