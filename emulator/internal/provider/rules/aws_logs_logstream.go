package rules

var _ = define("AWS::Logs::LogStream", func() rules {
	return rules{
		check: func(c *check) {
			// CreateLogStream.
			c.needsLogGroup("LogGroupName")
			c.matches("LogStreamName", `[^:*]*`)
		},
	}
})
