package rules

var _ = define("AWS::EFS::AccessPoint", func() rules {
	return rules{values: Values{"AccessPointId": "fsap-0${hex:16}"}}
})
