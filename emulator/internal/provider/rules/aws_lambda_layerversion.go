package rules

var _ = define("AWS::Lambda::LayerVersion", func() rules {
	return rules{
		values: Values{
			"LayerName":       "${LogicalID}",
			SeriesKey:         "${last:LayerName}",
			"LayerVersionArn": "${arn:lambda}layer:${last:LayerName}:${serial}",
		},
		check: func(c *check) { checkCodeObject(c, c.Object("Content")) },
	}
})
