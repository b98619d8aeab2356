package rules

import (
	"math"
	"strings"
)

var _ = define("AWS::AutoScaling::AutoScalingGroup", func() rules {
	return rules{
		values: Values{
			"AutoScalingGroupName": "${name:255}",
			"AutoScalingGroupARN":  "${arn:autoscaling}autoScalingGroup:${uuid}:autoScalingGroupName/${AutoScalingGroupName}",
		},
		check: checkScalingGroup,
	}
})

// checkScalingGroup follows CreateAutoScalingGroup: LaunchTemplate, DesiredCapacity, VPCZoneIdentifier.
func checkScalingGroup(c *check) {
	c.refuse(countGiven(c.Properties, "LaunchTemplate", "LaunchConfigurationName", "InstanceId", "MixedInstancesPolicy") != 1,
		"Valid requests must contain either LaunchTemplate, LaunchConfigurationName, InstanceId or MixedInstancesPolicy parameter.")
	least, most := number(c.Properties, "MinSize", 0), number(c.Properties, "MaxSize", math.MaxInt)
	desired := number(c.Properties, "DesiredCapacity", least)
	c.refuse(least > most, "Max bound, %d, must be greater than or equal to min bound, %d", most, least)
	c.refuse(desired < least || desired > most, "Desired capacity:%d must be between the specified min size:%d and max size:%d", desired, least, most)
	c.refuse(countGiven(c.Properties, "AvailabilityZones", "AvailabilityZoneIds", "VPCZoneIdentifier", "InstanceId") == 0, "At least one Availability Zone or VPC Subnet is required.")
	c.checkZones("AvailabilityZones")
	// The service takes one text with commas, so an item may name several subnets.
	for subnet := range strings.SplitSeq(strings.Join(c.Texts("VPCZoneIdentifier"), ","), ",") {
		c.notFound(c.missing(subnetType, strings.TrimSpace(subnet)), missingSubnet, subnet)
	}
	c.needs("TargetGroupARNs", targetGroupType, "Provided Target Groups may not be valid. Please ensure they exist and try again.")
}
