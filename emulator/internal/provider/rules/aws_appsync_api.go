package rules

var _ = define("AWS::AppSync::Api", func() rules {
	return rules{values: Values{
		"ApiId":        "${lower:26}",
		"(host)":       "${lower:26}",
		"Dns.Http":     "${(host)}.appsync-api.${Region}.${URLSuffix}",
		"Dns.Realtime": "${(host)}.appsync-realtime-api.${Region}.${URLSuffix}",
	}}
})
