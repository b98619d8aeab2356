package rules

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/policy"
)

var _ = define("AWS::S3::BucketPolicy", func() rules {
	return rules{check: checkBucketPolicy}
})

// checkBucketPolicy follows aws-amplify/docs#7799 on actions, and is otherwise recalled.
// The emulated S3 checks the rest.
func checkBucketPolicy(c *check) {
	document, err := policy.Parse(c.Document("PolicyDocument"))
	if err != nil {
		return
	}
	c.refuse(c.invalidPrincipal(c.Document("PolicyDocument")) != "", "Invalid principal in policy")
	for _, statement := range document.Statement {
		c.refuse(statement.Resources() == nil, "Missing required field Resource")
		objects := slices.ContainsFunc(statement.Resource, func(r string) bool { return strings.ContainsAny(r, "/*") })
		bucket := slices.ContainsFunc(statement.Resource, func(r string) bool { return !strings.Contains(r, "/") })
		for _, action := range statement.Action {
			c.refuse(action != "*" && !matches(`(?i)s3:.+`, action), "Policy has invalid action")
			c.refuse(statement.Resource != nil && (!objects && matches(`s3:(Get|Put|Delete)Object\w*`, action) || !bucket && matches(`s3:(List|Get|Put|Delete)Bucket\w*`, action)),
				"Action does not apply to any resource(s) in statement")
		}
	}
}
