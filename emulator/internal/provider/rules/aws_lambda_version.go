package rules

import "github.com/cfn-parity/cfn-parity/emulator/internal/provider"

var _ = define("AWS::Lambda::Version", func() rules {
	return rules{
		values: Values{
			"(function)":  functionName,
			SeriesKey:     "${(function)}",
			"Version":     "${serial}",
			"FunctionArn": "${arn:lambda}function:${(function)}:${serial}",
		},
		check: checkVersion,
		made:  noteVersion,
	}
})

func checkVersion(c *check) {
	c.needsFunction("FunctionName")
	// PublishVersion; serverless/serverless#8392.
	last, published := c.Region.Store.Get(c.Type, c.note(functionType, c.functionName(c.Text("FunctionName"))).text)
	if published && !c.updating() && c.err == nil {
		c.err = provider.Fail("AlreadyExists", "A version for this Lambda function exists ( %s ). Modify the function to create a new version.", attribute(last, "Version"))
	}
}

func noteVersion(c *check, _ provider.Resource) {
	if !c.updating() {
		c.note(functionType, c.functionName(c.Text("FunctionName"))).text = c.Identifier
	}
}
