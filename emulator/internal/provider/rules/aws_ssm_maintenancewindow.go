package rules

var _ = define("AWS::SSM::MaintenanceWindow", func() rules {
	return rules{values: Values{"WindowId": "mw-0${hex:16}"}}
})
