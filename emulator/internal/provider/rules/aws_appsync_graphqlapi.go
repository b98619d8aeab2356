package rules

var _ = define("AWS::AppSync::GraphQLApi", func() rules {
	return rules{values: Values{
		"ApiId":       "${lower:26}",
		"Arn":         "${arn:appsync}apis/${ApiId}",
		"(host)":      "${lower:26}",
		"GraphQLDns":  "${(host)}.appsync-api.${Region}.${URLSuffix}",
		"GraphQLUrl":  "https://${GraphQLDns}/graphql",
		"RealtimeDns": "${(host)}.appsync-realtime-api.${Region}.${URLSuffix}",
		"RealtimeUrl": "wss://${RealtimeDns}/graphql",
	}}
})
