package rules

var _ = define("AWS::CodeBuild::Project", func() rules {
	return rules{
		check: func(c *check) {
			// Recalled.
			c.assumes("ServiceRole", "codebuild", "CodeBuild is not authorized to perform: sts:AssumeRole on %s")
		},
	}
})
