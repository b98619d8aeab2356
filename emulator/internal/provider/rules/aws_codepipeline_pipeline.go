package rules

var _ = define("AWS::CodePipeline::Pipeline", func() rules {
	return rules{
		check: func(c *check) {
			// Recalled.
			c.assumes("RoleArn", "codepipeline", "CodePipeline is not authorized to perform AssumeRole on role %s")
			c.refuse(len(c.Objects("Stages")) < 2, "Pipeline has only 1 stage(s). There should be a minimum of 2 stages in a pipeline")
			c.refuse(repeated(texts(c.Properties, "Stages/Name")) != "", "Stage name '%s' is used more than once", repeated(texts(c.Properties, "Stages/Name")))
		},
	}
})
