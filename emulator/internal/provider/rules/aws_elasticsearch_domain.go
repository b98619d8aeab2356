package rules

var _ = define("AWS::Elasticsearch::Domain", func() rules {
	return rules{values: searchValues()}
})
