package rules

var _ = define("AWS::Events::ApiDestination", func() rules {
	return rules{values: Values{
		"Name":         "${LogicalID}-${alnum:12}",
		"ArnForPolicy": "${arn:events}api-destination/${Name}",
		"Arn":          "${ArnForPolicy}/${uuid}",
	}}
})
