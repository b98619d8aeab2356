package rules

var _ = define("AWS::Kinesis::StreamConsumer", func() rules {
	return rules{values: Values{
		IdentifierKey:               "${StreamARN}|${ConsumerName}",
		"ConsumerARN":               "${StreamARN}/consumer/${ConsumerName}:${ConsumerCreationTimestamp}",
		"ConsumerCreationTimestamp": "${epoch}",
	}}
})
