package rules

var _ = define("AWS::EFS::FileSystem", func() rules {
	return rules{values: Values{"FileSystemId": "fs-0${hex:16}"}}
})
