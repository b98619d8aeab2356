package rules

var _ = define("AWS::SSM::PatchBaseline", func() rules {
	return rules{values: Values{"Id": "pb-0${hex:16}"}}
})
