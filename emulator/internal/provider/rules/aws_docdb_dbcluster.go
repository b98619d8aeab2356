package rules

var _ = define("AWS::DocDB::DBCluster", func() rules {
	return rules{values: Values{
		"DBClusterIdentifier": "${lowername:63}",
		"Id":                  "${DBClusterIdentifier}",
		"ClusterResourceId":   "cluster-${upper:26}",
		"(host)":              "${lower:12}.${Region}.docdb.${URLSuffix}",
		"Endpoint":            "${DBClusterIdentifier}.cluster-${(host)}",
		"ReadEndpoint":        "${DBClusterIdentifier}.cluster-ro-${(host)}",
		"Port":                "27017",
	}}
})
