package rules

var _ = define("AWS::Glue::Table", func() rules {
	return rules{values: Values{"Name": "${TableInput.Name} || ${lowername:255}", RefKey: "${Name}"}}
})
