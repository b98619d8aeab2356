package rules

var _ = define("AWS::EFS::MountTarget", func() rules {
	return rules{
		values: Values{"Id": "fsmt-0${hex:16}"},
		check: func(c *check) {
			// CreateMountTarget.
			c.needs("FileSystemId", "AWS::EFS::FileSystem", "File system '%s' does not exist.")
			c.needsNetwork("SubnetId", "SecurityGroups")
			for _, other := range c.otherSiblings("FileSystemId") {
				c.duplicate(c.zonesOf([]string{c.Text("SubnetId"), other.Properties.Text("SubnetId")}) == 1, "mount target already exists in this AZ")
			}
		},
	}
})
