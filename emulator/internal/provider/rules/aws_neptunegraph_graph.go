package rules

var _ = define("AWS::NeptuneGraph::Graph", func() rules {
	return rules{values: Values{"GraphId": "g-${lower:10}"}}
})
