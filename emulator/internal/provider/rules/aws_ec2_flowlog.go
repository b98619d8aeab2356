package rules

import (
	"cmp"
	"strings"
)

var _ = define("AWS::EC2::FlowLog", func() rules {
	return rules{check: checkFlowLog}
})

// checkFlowLog follows CreateFlowLogs, and the members that its errors name.
func checkFlowLog(c *check) {
	c.among("MaxAggregationInterval", "60", "600")
	c.refuse(!strings.HasPrefix(c.Text("ResourceType"), "TransitGateway") && !has(c.Properties, "TrafficType"), "TrafficType is required.")
	c.refuse(countGiven(c.Properties, "LogGroupName", "LogDestination") != 1, "Please only provide LogGroupName or only provide LogDestination.")
	switch cmp.Or(c.Text("LogDestinationType"), "cloud-watch-logs") {
	case "cloud-watch-logs":
		c.refuse(!has(c.Properties, "DeliverLogsPermissionArn"), "DeliverLogsPermissionArn can't be empty if LogDestinationType is cloud-watch-logs.")
	case "s3":
		c.refuse(!has(c.Properties, "LogDestination"), "LogDestination can't be empty if LogDestinationType is s3.")
	}
	if c.Text("ResourceType") == "VPC" {
		c.needsVPC("ResourceId")
	}
}
