package rules

var _ = define("AWS::Batch::JobDefinition", func() rules {
	return rules{values: Values{
		"JobDefinitionName": "${LogicalID}-${hex:15}",
		IdentifierKey:       "${JobDefinitionArn}",
		SeriesKey:           "${JobDefinitionName}",
		"JobDefinitionArn":  "${arn:batch}job-definition/${JobDefinitionName}:${serial}",
	}}
})
