package rules

var _ = define("AWS::DirectoryService::MicrosoftAD", func() rules {
	return rules{values: directoryValues()}
})
