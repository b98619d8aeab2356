package rules

var _ = define("AWS::EC2::EIP", func() rules {
	return rules{values: Values{"PublicIp": publicIP}}
})
