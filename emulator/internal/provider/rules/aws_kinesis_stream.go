package rules

var _ = define("AWS::Kinesis::Stream", func() rules {
	return rules{
		values: Values{"Name": "${name:128}"},
		check: func(c *check) {
			// CreateStream, ShardCount; IncreaseStreamRetentionPeriod.
			c.between("RetentionPeriodHours", 24, 8760)
			c.between("ShardCount", 1, 100000)
			c.invalidRequest(text(c.Properties, "StreamModeDetails/StreamMode") == "ON_DEMAND" && has(c.Properties, "ShardCount"), "ShardCount is not expected when StreamMode=ON_DEMAND")
			c.needsKey("StreamEncryption/KeyId")
		},
	}
})
