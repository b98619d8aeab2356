package rules

var _ = define("AWS::EC2::LaunchTemplate", func() rules {
	return rules{values: Values{"LatestVersionNumber": "${revision}"}}
})
