package rules

var _ = define("AWS::IAM::User", func() rules {
	return rules{checkSettings: checkManagedPolicies}
})
