package rules

var _ = define("AWS::Lambda::EventInvokeConfig", func() rules {
	return rules{check: checkInvokeConfig}
})

func checkInvokeConfig(c *check) {
	c.needsFunction("FunctionName")
	role := c.find(functionType, c.functionName(c.Text("FunctionName"))).Text("Role")
	for _, outcome := range []string{"OnSuccess", "OnFailure"} {
		checkDestination(c, text(c.Properties, "DestinationConfig/"+outcome+"/Destination"), role)
	}
}
