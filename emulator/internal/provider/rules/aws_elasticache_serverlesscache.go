package rules

var _ = define("AWS::ElastiCache::ServerlessCache", func() rules {
	return rules{values: Values{
		"Endpoint.Address":       "${ServerlessCacheName}-${lower:6}.serverless.${Region}.cache.${URLSuffix}",
		"Endpoint.Port":          "${is:Engine,memcached}11211 || 6379",
		"ReaderEndpoint.Address": "${Endpoint.Address}",
		"ReaderEndpoint.Port":    "${is:Engine,memcached}11212 || 6380",
	}}
})
