package rules

var _ = define("AWS::ElastiCache::CacheCluster", func() rules {
	return rules{values: Values{
		"ClusterName":                   "${lowername:40}",
		"ConfigurationEndpoint.Address": "${ClusterName}.${lower:6}.cfg.${Region}.cache.${URLSuffix}",
		"ConfigurationEndpoint.Port":    "${Port} || 11211",
		"RedisEndpoint.Address":         "${ClusterName}.${lower:6}.0001.${Region}.cache.${URLSuffix}",
		"RedisEndpoint.Port":            "${Port} || 6379",
	}}
})
