package rules

var _ = define("AWS::AutoScaling::LaunchConfiguration", func() rules {
	return rules{
		check: func(c *check) {
			c.needsGroups("SecurityGroups")
			for _, volume := range objects(c.Properties, "BlockDeviceMappings/Ebs") {
				checkVolume(c, volume, "VolumeSize")
			}
		},
	}
})
