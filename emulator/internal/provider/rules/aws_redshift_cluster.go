package rules

var _ = define("AWS::Redshift::Cluster", func() rules {
	return rules{values: Values{
		"ClusterIdentifier": "${lowername:63}",
		"Id":                "${ClusterIdentifier}",
		"Endpoint.Address":  "${ClusterIdentifier}.${lower:12}.${Region}.redshift.${URLSuffix}",
		"Endpoint.Port":     "${Port} || 5439",
	}}
})
