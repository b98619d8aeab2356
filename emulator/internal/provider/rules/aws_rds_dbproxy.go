package rules

var _ = define("AWS::RDS::DBProxy", func() rules {
	return rules{values: Values{
		"Endpoint":   "${DBProxyName}.proxy-${lower:12}.${Region}.rds.${URLSuffix}",
		"DBProxyArn": "${arn:rds}db-proxy:prx-0${hex:16}",
	}}
})
