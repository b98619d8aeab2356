package rules

var _ = define("AWS::Logs::SubscriptionFilter", func() rules {
	return rules{check: checkSubscriptionFilter}
})

// checkSubscriptionFilter follows PutSubscriptionFilter, and its destinationArn and roleArn.
func checkSubscriptionFilter(c *check) {
	c.needsLogGroup("LogGroupName")
	c.refuse(len(c.otherSiblings("LogGroupName")) >= 2, "Resource limit exceeded.")
	switch destination := c.Text("DestinationArn"); parseARN(destination).Service {
	case "lambda":
		c.refuse(c.uninvokable(destination, "logs"), "Could not execute the lambda function. Make sure you have given CloudWatch Logs permission to execute your function.")
	case "kinesis", "firehose":
		c.refuse(!has(c.Properties, "RoleArn"), "destinationArn for vendor %s cannot be used without roleArn", parseARN(destination).Service)
		c.assumes("RoleArn", "logs", "Could not deliver test message to specified destination. Check if the destination is valid.")
	case "sqs", "sns", "s3":
		c.refuse(true, "PutSubscriptionFilter operation cannot work with destinationArn for vendor %s", parseARN(destination).Service)
	}
}
