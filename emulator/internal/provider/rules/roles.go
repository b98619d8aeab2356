package rules

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/iam"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/policy"
)

// unassumable reports whether a role is missing, or does not trust a service such as "lambda".
func (c *check) unassumable(roleARN, service string) bool {
	if strings.Contains(roleARN, ":role/aws-service-role/") || c.usedBefore(roleARN) { // a service makes its linked role when it needs it
		return false
	}
	if role := c.Region.Services.IAM.RoleByARN(roleARN); role != nil {
		return !role.Trusts(service + ".amazonaws.com")
	}
	return strings.HasPrefix(roleARN, "arn:") && c.missing(roleType, roleARN)
}

// assumes refuses each role at a path that a service cannot assume. The message has a %s for the
// role, or none.
func (c *check) assumes(path, service, message string) {
	for _, roleARN := range texts(c.Properties, path) {
		c.refuse(c.unassumable(roleARN, service), "%s", strings.Replace(message, "%s", roleARN, 1))
	}
}

// roleLacks reports whether it is certain that a role may not do an action to any resource.
func (c *check) roleLacks(roleARN, action string) bool {
	role := c.Region.Services.IAM.RoleByARN(roleARN)
	return role != nil && !c.Region.Services.IAM.MayAllow(role, action)
}

// roleLacksOn is roleLacks for a queue or a topic, whose own policy may grant the action instead.
func (c *check) roleLacksOn(targetARN, roleARN, action string) bool {
	if !c.roleLacks(roleARN, action) {
		return false
	}
	own, err := policy.Parse(c.policyOf(targetARN))
	return err != nil || !own.Grants(roleARN, action)
}

// invalidPrincipal returns the first principal of a policy that AWS cannot resolve, like
// `"AWS":"name"`, or "".
func (c *check) invalidPrincipal(document string) string {
	parsed, err := policy.Parse(document)
	if err != nil {
		return ""
	}
	for _, statement := range parsed.Statement {
		for _, name := range statement.Principals("Service") {
			if !isServicePrincipal(name) {
				return `"SERVICE":"` + name + `"`
			}
		}
		if names := statement.Principals("AWS"); slices.ContainsFunc(names, c.unresolvable) {
			return `"AWS":"` + names[slices.IndexFunc(names, c.unresolvable)] + `"`
		}
	}
	return ""
}

func isServicePrincipal(name string) bool {
	return matches(`\S+\.(amazonaws|amazon|aws|a2z)(\.[a-z.]+)?`, name)
}

func (c *check) unresolvable(principal string) bool {
	parsed := parseARN(principal)
	switch kind, _, _ := strings.Cut(parsed.Resource, "/"); {
	case principal == "*" || policy.IsAccountID(principal) || matches(`A[A-Z0-9]{19,20}`, principal):
		return false
	case !oneOf(parsed.Service, "iam", "sts") || strings.Contains(principal, "*") || kind == "group":
		return true
	case kind == "role" && !strings.HasPrefix(parsed.Resource, "role/aws-service-role/"):
		return c.missing(roleType, principal)
	default:
		return kind == "user" && principal != iam.DefaultUserARN(c.Region.Env) && c.missing("AWS::IAM::User", principal)
	}
}

// checkResourcePolicy refuses a resource's own policy, if there is one, with the service's message.
func (c *check) checkResourcePolicy(property, message string) {
	if document := c.Document(property); document != "" {
		_, err := policy.Parse(document)
		c.refuse(err != nil || c.invalidPrincipal(document) != "", "%s", message)
	}
}

// admits reports whether a resource's policy has a statement that may allow a service to act on it.
func admits(document, service string) bool {
	parsed, err := policy.Parse(document)
	return err == nil && parsed.Admits(service+".amazonaws.com")
}
