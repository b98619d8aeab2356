package rules

var _ = define("AWS::DirectoryService::SimpleAD", func() rules {
	return rules{values: directoryValues()}
})

func directoryValues() Values {
	return Values{"DirectoryId": "d-${hex:10}", "Alias": "${DirectoryId}", "DnsIpAddresses": PrivateIP, LengthKey + "DnsIpAddresses": "2"}
}
