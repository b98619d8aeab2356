package rules

var _ = define("AWS::Logs::MetricFilter", func() rules {
	return rules{
		values: Values{"FilterName": "${LogicalID}-${alnum:12}", RefKey: "${FilterName}"},
		check:  checkMetricFilter,
	}
})

// checkMetricFilter follows PutMetricFilter, and its metricTransformations.
func checkMetricFilter(c *check) {
	c.needsLogGroup("LogGroupName")
	c.refuse(len(c.otherSiblings("LogGroupName")) >= 100, "Resource limit exceeded.")
	for _, metric := range c.Objects("MetricTransformations") {
		c.refuse(has(metric, "DefaultValue") && has(metric, "Dimensions"), "Invalid metric transformation: dimensions and default value are mutually exclusive properties")
	}
}
