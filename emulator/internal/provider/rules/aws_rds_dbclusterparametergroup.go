package rules

var _ = define("AWS::RDS::DBClusterParameterGroup", func() rules {
	return rules{values: Values{"DBClusterParameterGroupName": "${lowername:255}"}}
})
