package rules

var _ = define("AWS::IAM::Group", func() rules {
	return rules{checkSettings: checkManagedPolicies}
})
