package rules

var _ = define("AWS::IAM::ServiceLinkedRole", func() rules {
	return rules{values: Values{
		"RoleName": "AWSServiceRoleFor${before:AWSServiceName,.}_${CustomSuffix} || AWSServiceRoleFor${before:AWSServiceName,.}",
	}}
})
