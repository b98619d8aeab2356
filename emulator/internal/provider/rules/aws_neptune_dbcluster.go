package rules

var _ = define("AWS::Neptune::DBCluster", func() rules {
	return rules{values: Values{
		"DBClusterIdentifier": "${lowername:63}",
		"ClusterResourceId":   "cluster-${upper:26}",
		"(host)":              "${lower:12}.${Region}.neptune.${URLSuffix}",
		"Endpoint":            "${DBClusterIdentifier}.cluster-${(host)}",
		"ReadEndpoint":        "${DBClusterIdentifier}.cluster-ro-${(host)}",
		"Port":                "${DBPort} || 8182",
	}}
})
