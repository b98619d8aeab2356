package rules

var _ = define("AWS::Glue::Database", func() rules {
	return rules{values: Values{"DatabaseName": "${DatabaseInput.Name} || ${lowername:255}"}}
})
