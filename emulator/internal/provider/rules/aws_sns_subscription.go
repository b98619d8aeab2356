package rules

var _ = define("AWS::SNS::Subscription", func() rules {
	return rules{
		// Recalled.
		check: func(c *check) { checkFilter(c, c.Document("FilterPolicy"), "Invalid parameter: FilterPolicy: ") },
	}
})
