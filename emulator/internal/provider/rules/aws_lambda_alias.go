package rules

var _ = define("AWS::Lambda::Alias", func() rules {
	return rules{
		values: Values{"(function)": functionName, "AliasArn": "${arn:lambda}function:${(function)}:${Name}"},
		check:  checkAlias,
	}
})

// checkAlias follows CreateAlias: Name, FunctionVersion, RoutingConfig.
func checkAlias(c *check) {
	c.matches("Name", `[a-zA-Z0-9_-]*[a-zA-Z_-][a-zA-Z0-9_-]*`)
	c.maxLength("Name", 128)
	c.matches("FunctionVersion", `\$LATEST(\.PUBLISHED)?|[0-9]+`)
	c.needsFunction("FunctionName")
	function, _ := c.functionARN(c.Text("FunctionName"))
	for _, version := range append(texts(c.Properties, "RoutingConfig/AdditionalVersionWeights/FunctionVersion"), texts(c.Properties, "FunctionVersion")...) {
		c.notFound(version != c.old.Text("FunctionVersion") && c.missingQualifier(function, version), "Function not found: %s:%s", function, version)
	}
	// Recalled.
	c.refuse(c.Text("FunctionVersion") == "$LATEST" && c.Has("ProvisionedConcurrencyConfig"), "Provisioned Concurrency Configs cannot be applied to unpublished function versions.")
}
