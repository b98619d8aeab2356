package rules

import "strings"

var _ = define("AWS::KMS::Alias", func() rules {
	return rules{
		check: func(c *check) {
			// CreateAlias: AliasName, TargetKeyId.
			c.refuse(strings.HasPrefix(c.Text("AliasName"), "alias/aws/"), "The alias name cannot begin with alias/aws/, which is reserved for AWS managed keys.")
			c.refuse(strings.Contains(c.Text("TargetKeyId"), "alias/"), "Aliases must refer to keys. Not aliases")
			c.refuse(c.elsewhere(c.Text("TargetKeyId")), "Invalid arn %s", parseARN(c.Text("TargetKeyId")).Region)
			c.needsKey("TargetKeyId")
		},
	}
})
