package rules

var _ = define("AWS::ElastiCache::ReplicationGroup", func() rules {
	return rules{
		values: Values{
			"ReplicationGroupId":            "${lowername:40}",
			"(host)":                        "${lower:6}.${Region}.cache.${URLSuffix}",
			"(port)":                        "${Port} || 6379",
			"ConfigurationEndPoint.Address": "clustercfg.${ReplicationGroupId}.${(host)}",
			"ConfigurationEndPoint.Port":    "${(port)}",
			"PrimaryEndPoint.Address":       "master.${ReplicationGroupId}.${(host)}",
			"PrimaryEndPoint.Port":          "${(port)}",
			"ReaderEndPoint.Address":        "replica.${ReplicationGroupId}.${(host)}",
			"ReaderEndPoint.Port":           "${(port)}",
		},
		check: checkReplicationGroup,
	}
})

// checkReplicationGroup follows CreateReplicationGroup: AutomaticFailoverEnabled, NumCacheClusters, ReplicasPerNodeGroup.
func checkReplicationGroup(c *check) {
	c.between("ReplicasPerNodeGroup", 0, 5)
	parameters := c.find("AWS::ElastiCache::ParameterGroup", c.Text("CacheParameterGroupName")).Object("Properties")
	clustered := number(c.Properties, "NumNodeGroups", 1) > 1 || c.Text("ClusterMode") == "enabled" || parameters.Text("cluster-enabled") == "yes"
	c.refuse(clustered && c.Has("AutomaticFailoverEnabled") && !c.Flag("AutomaticFailoverEnabled"), "Redis with cluster mode enabled cannot be created with auto failover turned off.")
	c.refuse(!clustered && c.Flag("AutomaticFailoverEnabled") && number(c.Properties, "NumCacheClusters", 2) < 2, "When using automatic failover, there must be at least 2 cache clusters in the replication group.")
}
