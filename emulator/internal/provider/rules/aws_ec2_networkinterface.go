package rules

var _ = define("AWS::EC2::NetworkInterface", func() rules {
	return rules{values: Values{
		LengthKey + "SecondaryPrivateIpAddresses": "${SecondaryPrivateIpAddressCount} || ${len:PrivateIpAddresses}",
		"PrimaryPrivateIpAddress":                 "${PrivateIpAddress}",
		"VpcId":                                   "${of:SubnetId,AWS::EC2::Subnet.VpcId}",
	}}
})
