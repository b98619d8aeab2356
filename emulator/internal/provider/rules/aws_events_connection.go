package rules

var _ = define("AWS::Events::Connection", func() rules {
	return rules{values: Values{
		"Name":         "${LogicalID}-${alnum:12}",
		"ArnForPolicy": "${arn:events}connection/${Name}",
		"Arn":          "${ArnForPolicy}/${uuid}",
		"SecretArn":    "${arn:secretsmanager}secret:events!connection/${Name}/${uuid}-${alnum:6}",
	}}
})
