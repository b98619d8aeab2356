package rules

import (
	"cmp"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::Logs::LogGroup", func() rules {
	return rules{
		values: Values{"LogGroupName": "${name:512}", "Arn": "${arn:logs}log-group:${LogGroupName}:*"},
		check:  checkLogGroup,
		checkDelete: func(c *check) {
			// CreateLogGroup, deletionProtectionEnabled.
			c.refuse(c.Flag("DeletionProtectionEnabled"), "Cannot delete log group with deletion protection enabled. Disable deletion protection first.")
		},
	}
})

// checkLogGroup follows CreateLogGroup, and its logGroupClass and kmsKeyId.
func checkLogGroup(c *check) {
	c.refuse(strings.HasPrefix(c.Text("LogGroupName"), "aws/"), "Log groups starting with aws/ are reserved for AWS.")
	class := func(p provider.Properties) string { return cmp.Or(p.Text("LogGroupClass"), "STANDARD") }
	c.invalidRequest(c.updating() && class(c.old) != class(c.Properties), "Invalid request provided: The log group class cannot be changed after the log group is created.")
	key := c.Text("KmsKeyId")
	document := c.find(keyType, key).Document("KeyPolicy")
	c.refuse(c.missingKey(key) || !c.usedBefore(key) && c.find(keyType, key) != nil && !admits(document, "logs"),
		"The specified KMS key does not exist or is not allowed to be used with Arn '%s'", c.Region.Env.ARN("logs", "log-group:"+c.Text("LogGroupName")))
}

func (c *check) needsLogGroup(property string) {
	name := c.Text(property)
	function, isLambda := strings.CutPrefix(name, "/aws/lambda/")
	c.notFound(c.missing(logGroupType, name) && (!isLambda || !c.hasRun(function)), "The specified log group does not exist.")
}
