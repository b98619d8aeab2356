package rules

import "strings"

var _ = define("AWS::Lambda::EventSourceMapping", func() rules {
	return rules{check: checkMapping}
})

// checkMapping follows CreateEventSourceMapping, and the members named.
func checkMapping(c *check) {
	c.needsFunction("FunctionName")
	c.refuse(countGiven(c.Properties, "EventSourceArn", "SelfManagedEventSource") != 1, "Unrecognized event source, must be kinesis, dynamodb stream or sqs.")
	source, batch := c.Text("EventSourceArn"), number(c.Properties, "BatchSize", 10)
	role := c.find(functionType, c.functionName(c.Text("FunctionName"))).Text("Role")
	switch service := parseARN(source).Service; service {
	case "sqs":
		checkQueueMapping(c, source, batch)
		c.refuse(c.roleLacksOn(source, role, "sqs:ReceiveMessage"), "The function execution role does not have permissions to call ReceiveMessage on SQS") // Recalled.
	case "kinesis", "dynamodb":
		// StartingPosition.
		c.refuse(!has(c.Properties, "StartingPosition"), "1 validation error detected: Value null at 'startingPosition' failed to satisfy constraint: Member must not be null.")
		c.refuse(service == "dynamodb" && c.Text("StartingPosition") == "AT_TIMESTAMP", "Unsupported starting position for arn type: %s", source)
		// Recalled.
		c.refuse(service == "dynamodb" && !strings.Contains(source, "/stream/"), "Invalid ARN: %s is not a stream", source)
		c.refuse(service == "kinesis" && !strings.Contains(source, "/consumer/") && c.missing("AWS::Kinesis::Stream", source), "Stream not found: %s", source)
		c.refuse(c.roleLacks(role, service+":GetRecords"), "Cannot access stream %s. Please ensure the role can perform the GetRecords, GetShardIterator, DescribeStream, and ListStreams Actions on your stream in IAM.", source)
		tableARN, _, _ := strings.Cut(source, "/stream/")
		table := c.find("AWS::DynamoDB::Table", tableARN)
		c.refuse(table != nil && !table.Has("StreamSpecification") && !c.usedBefore(source), "Stream not found: %s", source)
	default:
		// EventSourceArn.
		c.refuse(!oneOf(service, "", "kafka", "mq", "rds", "docdb"), "Unrecognized event source, must be kinesis, dynamodb stream or sqs. Unsupported source arn : %s", source)
	}
	// Recalled.
	for _, pattern := range texts(c.Properties, "FilterCriteria/Filters/Pattern") {
		checkFilter(c, pattern, "Invalid filter pattern definition. ")
	}
	c.duplicate(c.otherSiblings("EventSourceArn", "FunctionName", "Topics", "Queues", "DocumentDBEventSourceConfig") != nil,
		`An event source mapping with arn (" %s ") and function (" %s ") already exists. Please update or delete the existing mapping`, source, c.Text("FunctionName"))
}

func checkQueueMapping(c *check, queueARN string, batch int) {
	// BatchSize, MaximumBatchingWindowInSeconds, and the options that only streams have.
	window, fifo := number(c.Properties, "MaximumBatchingWindowInSeconds", 0), strings.HasSuffix(queueARN, ".fifo")
	c.refuse(fifo && batch > 10, "Batch size must be less than or equal to 10 for FIFO queues")
	c.refuse(fifo && window > 0, "Batching window is not supported for FIFO queues")
	c.refuse(batch > 10 && window == 0, "Maximum batch window in seconds must be greater than 0 if maximum batch size is greater than 10")
	for _, name := range []string{"StartingPosition", "ParallelizationFactor", "MaximumRetryAttempts", "MaximumRecordAgeInSeconds"} {
		c.refuse(has(c.Properties, name), "Unsupported %s parameter for given event source type.", name)
	}
	// Recalled.
	c.refuse(c.missing(queueType, queueARN), "Error occurred while ReceiveMessage. SQS Error Code: AWS.SimpleQueueService.NonExistentQueue. SQS Error Message: The specified queue does not exist.")
	timeout := number(c.find(functionType, c.functionName(c.Text("FunctionName"))), "Timeout", 0)
	visibility := number(c.find(queueType, queueARN), "VisibilityTimeout", timeout)
	c.refuse(visibility < timeout, "Queue visibility timeout: %d seconds is less than Function timeout: %d seconds", visibility, timeout)
}
