package rules

var _ = define("AWS::SQS::QueuePolicy", func() rules {
	return rules{
		check: func(c *check) {
			// Recalled.
			c.refuse(c.invalidPrincipal(c.Document("PolicyDocument")) != "", "Invalid value for the parameter Policy.")
		},
	}
})
