package rules

import (
	_ "embed"
	"path"
	"strings"
	"sync"
)

//go:generate go run ./gen awspolicies.txt

// awsPolicies has the path and name of each policy that AWS manages, one to a line.
//
//go:embed awspolicies.txt
var awsPolicies string

// foldedPolicies is in lower case, since IAM finds a policy in any case: awslabs/mcp#4101.
var foldedPolicies = sync.OnceValue(func() string { return strings.ToLower(awsPolicies) })

// checkManagedPolicies refuses a policy of AWS's that does not exist. The list ages, so a name that
// it lacks is refused only by strict references; a name that it has under another path always is.
// aws/aws-cdk#19830.
func checkManagedPolicies(c *check) {
	for _, policyARN := range c.Texts("ManagedPolicyArns") {
		name, isAWS := strings.CutPrefix(policyARN, "arn:aws:iam::aws:policy")
		if name = strings.ToLower(name); isAWS && !c.usedBefore(policyARN) && !strings.Contains(foldedPolicies(), "\n"+name+"\n") {
			c.notFound(c.Region.Strict || strings.Contains(foldedPolicies(), "/"+path.Base(name)+"\n"), "Policy %s does not exist or is not attachable.", policyARN)
		}
		// aws/aws-cdk#6131.
		c.refuse(c.Type == roleType && strings.HasPrefix(name, "/aws-service-role/"), "Cannot attach a Service Role Policy to a Customer Role.")
	}
}
