package rules

var _ = define("AWS::EC2::Instance", func() rules {
	return rules{
		values: Values{
			"AvailabilityZone": "${of:SubnetId,AWS::EC2::Subnet.AvailabilityZone}",
			"VpcId":            "${of:SubnetId,AWS::EC2::Subnet.VpcId}",
			"PrivateIp":        "${PrivateIpAddress}",
			"PublicIp":         publicIP,
			"PrivateDnsName": "${is:Region,us-east-1}ip-${dashed:PrivateIp}.ec2.internal || " +
				"ip-${dashed:PrivateIp}.${Region}.compute.internal",
			"PublicDnsName": "${is:Region,us-east-1}ec2-${dashed:PublicIp}.compute-1.amazonaws.com || " +
				"ec2-${dashed:PublicIp}.${Region}.compute.${URLSuffix}",
			"State": "running",
		},
		check: checkInstance,
	}
})

// checkInstance is recalled, apart from its volumes.
func checkInstance(c *check) {
	c.refuse(countGiven(c.Properties, "ImageId", "LaunchTemplate") == 0, "The request must contain the parameter ImageId")
	c.refuse(!matches(`ami-\w+|resolve:ssm:.+|`, c.Text("ImageId")), `Invalid id: "%s" (expecting "ami-...")`, c.Text("ImageId"))
	c.refuse(has(c.Properties, "NetworkInterfaces") && countGiven(c.Properties, "SubnetId", "SecurityGroupIds") > 0,
		"Network interfaces and an instance-level subnet ID or security groups may not be specified on the same request")
	c.checkZones("AvailabilityZone")
	c.needsNetwork("SubnetId", "SecurityGroupIds")
	c.needsNetwork("NetworkInterfaces/SubnetId", "NetworkInterfaces/GroupSet")
	c.needs("KeyName", "AWS::EC2::KeyPair", "The key pair '%s' does not exist")
	c.needs("IamInstanceProfile", "AWS::IAM::InstanceProfile", "Value (%s) for parameter iamInstanceProfile.name is invalid. Invalid IAM Instance Profile name")
	for _, volume := range objects(c.Properties, "BlockDeviceMappings/Ebs") {
		checkVolume(c, volume, "VolumeSize")
	}
}
