package rules

import "strings"

var _ = define("AWS::Lambda::Permission", func() rules {
	return rules{
		values: Values{"Id": "${name:100}", RefKey: "${Id}"},
		check:  checkPermission,
	}
})

// checkPermission follows AddPermission: FunctionName, Principal, FunctionUrlAuthType.
func checkPermission(c *check) {
	c.needsFunction("FunctionName")
	for _, principal := range texts(c.Properties, "Principal") {
		c.refuse(!isServicePrincipal(principal) && c.unresolvable(principal), "The provided principal was invalid. Please check the principal and try again.")
	}
	c.refuse(c.Has("FunctionUrlAuthType") && c.Text("Action") != "lambda:InvokeFunctionUrl", "FunctionUrlAuthType is only supported for lambda:InvokeFunctionUrl action")
	c.refuse(strings.HasSuffix(c.Text("FunctionName"), ":$LATEST"), "We currently do not support adding policies for $LATEST.")
}
