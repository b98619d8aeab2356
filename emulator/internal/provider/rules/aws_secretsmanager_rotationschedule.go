package rules

var _ = define("AWS::SecretsManager::RotationSchedule", func() rules {
	return rules{
		values: Values{"Id": "${SecretId}"},
		check: func(c *check) {
			// The transform takes this property away. The words are quoted in go-to-k/cdkd#6395.
			c.refuse(c.Has("HostedRotationLambda"), "To use the HostedRotationLambda property, you must use the AWS::SecretsManager transform")
			// RotateSecret: SecretId, RotationRules.
			c.needs("SecretId", secretType, missingSecret)
			c.refuse(countGiven(c.Object("RotationRules"), "AutomaticallyAfterDays", "ScheduleExpression") > 1, "You cannot specify both rotation frequency and schedule expression together.")
		},
	}
})
