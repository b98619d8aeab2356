package rules

var _ = define("AWS::AppSync::GraphQLSchema", func() rules {
	return rules{values: Values{
		"Id":          "${ApiId}GraphQLSchema",
		IdentifierKey: "${uuid}",
	}}
})
