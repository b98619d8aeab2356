package rules

import "math"

var _ = define("AWS::EC2::Volume", func() rules {
	return rules{
		check: func(c *check) {
			// CreateVolume: Size, KmsKeyId; ModifyVolume, Size.
			c.checkZones("AvailabilityZone")
			checkVolume(c, c.Properties, "Size")
			c.refuse(has(c.Properties, "KmsKeyId") && !c.Flag("Encrypted"), "The parameter KmsKeyId requires the parameter Encrypted to be set.")
			c.refuse(number(c.Properties, "Size", math.MaxInt) < number(c.old, "Size", 0), "New size cannot be smaller than existing size")
		},
	}
})
