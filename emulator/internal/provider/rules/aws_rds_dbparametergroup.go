package rules

var _ = define("AWS::RDS::DBParameterGroup", func() rules {
	return rules{values: Values{"DBParameterGroupName": "${lowername:255}"}}
})
