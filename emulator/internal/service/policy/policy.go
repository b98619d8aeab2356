package policy

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/match"
)

// errSyntax is IAM's error for a text that is not a policy.
var errSyntax = errors.New("Syntax errors in policy.")

// Document is a policy. Its members are in the order in which AWS writes them.
type Document struct {
	Version   string
	ID        string `json:"Id,omitempty"`
	Statement statements
}

// Statement is one rule of a policy.
type Statement struct {
	Sid          *string `json:",omitempty"`
	Effect       string
	Principal    principal                    `json:",omitempty"`
	NotPrincipal principal                    `json:",omitempty"`
	Action       values                       `json:",omitempty"`
	NotAction    values                       `json:",omitempty"`
	Resource     values                       `json:",omitempty"`
	NotResource  values                       `json:",omitempty"`
	Condition    map[string]map[string]values `json:",omitempty"`
}

// Parse reads a policy and checks what every kind of policy must have.
func Parse(text string) (*Document, error) {
	d := &Document{Version: "2008-10-17"}
	if !json.Valid([]byte(text)) || decodeStrictly([]byte(text), d) != nil || len(d.Statement) == 0 {
		return nil, errSyntax
	}
	if d.Version != "2008-10-17" && d.Version != "2012-10-17" {
		return nil, errSyntax
	}
	for _, s := range d.Statement {
		if s.Effect != "Allow" && s.Effect != "Deny" {
			return nil, errSyntax
		}
		if !s.isWellFormed() {
			return nil, errSyntax
		}
		if len(s.Action)+len(s.NotAction) == 0 {
			return nil, errors.New("Policy statement must contain actions.")
		}
		for _, action := range slices.Concat(s.Action, s.NotAction) {
			if action != "*" && !strings.Contains(action, ":") {
				return nil, errors.New("Actions/Conditions must be prefaced by a vendor, e.g., iam, sdb, ec2, etc.")
			}
		}
	}
	return d, nil
}

// isWellFormed checks the grammar that the names and kinds of a statement's members leave open.
func (s Statement) isWellFormed() bool {
	for kind := range s.Principal {
		if !slices.Contains([]string{anyone, "AWS", "Service", "Federated", "CanonicalUser"}, kind) {
			return false
		}
	}
	for operator := range s.Condition {
		if !conditionOperator().MatchString(operator) {
			return false
		}
	}
	return (s.Action == nil || s.NotAction == nil) && (s.Resource == nil || s.NotResource == nil)
}

var conditionOperator = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(For(AllValues|AnyValue):)?(String(Not)?(Equals(IgnoreCase)?|Like)|(Numeric|Date)((Not)?Equals|(Less|Greater)Than(Equals)?)|` +
		`Bool|Binary(Not)?Equals|(Not)?IpAddress|Arn(Not)?(Equals|Like)|Null)(IfExists)?$`)
})

// Stored is the text that a service gives back: compact, with a Version, a list of one as its only
// item, and an account's id as the ARN of its root.
func (d *Document) Stored(partition string) string {
	for _, s := range d.Statement {
		for _, accounts := range []values{s.Principal["AWS"], s.NotPrincipal["AWS"]} {
			for i, account := range accounts {
				if IsAccountID(account) {
					accounts[i] = "arn:" + partition + ":iam::" + account + ":root"
				}
			}
		}
	}
	text, _ := json.Marshal(d) // It holds nothing but strings.
	return string(text)
}

// Trusts reports whether the policy lets a service, such as "lambda.amazonaws.com", assume a role.
func (d *Document) Trusts(service string) bool {
	allowed := false
	for _, s := range d.Statement {
		if s.names(service) {
			if s.Effect == "Deny" && s.Condition == nil {
				return false
			}
			allowed = allowed || s.Effect == "Allow"
		}
	}
	return allowed
}

// names reports whether the statement is about a service, by its global or its regional name.
func (s Statement) names(service string) bool {
	label, _, _ := strings.Cut(service, ".")
	return slices.ContainsFunc(s.Principal["Service"], func(name string) bool { return strings.HasPrefix(name, label+".") })
}

// Admits reports whether a resource's policy may let a service use the resource. A condition on the
// caller's account, which is in every topic's first policy, keeps services out.
func (d *Document) Admits(service string) bool {
	return slices.ContainsFunc(d.Statement, func(s Statement) bool {
		return s.Effect == "Allow" && (s.names(service) || s.isOpen())
	})
}

// Grants reports whether a resource's policy may let a role do an action.
func (d *Document) Grants(roleARN, action string) bool {
	return slices.ContainsFunc(d.Statement, func(s Statement) bool {
		return s.MayAllow(action) && (slices.Contains(s.Principals("AWS"), roleARN) || s.isOpen())
	})
}

// isOpen reports whether the statement is about everyone, and is not that of a topic's first policy.
func (s Statement) isOpen() bool {
	everyone := slices.Contains(s.Principals("AWS"), anyone) || slices.Contains(s.Principal["Service"], anyone)
	return everyone && s.Condition["StringEquals"]["AWS:SourceOwner"] == nil
}

// MayAllow reports whether the statement allows an action, on some resource and under some condition.
func (s Statement) MayAllow(action string) bool {
	covers := func(pattern string) bool { return match.Match(strings.ToLower(action), strings.ToLower(pattern)) }
	return s.Effect == "Allow" && (slices.ContainsFunc(s.Action, covers) || s.NotAction != nil && !slices.ContainsFunc(s.NotAction, covers))
}

// Principals returns the principals of a kind, such as "Service". A bare "*" is of the kind "AWS".
func (s Statement) Principals(kind string) []string {
	if kind == "AWS" && s.Principal[anyone] != nil {
		return s.Principal[anyone]
	}
	return s.Principal[kind]
}

// IsPublic reports whether the policy allows something to everyone, with no condition.
func (d *Document) IsPublic() bool {
	return slices.ContainsFunc(d.Statement, func(s Statement) bool {
		return s.Effect == "Allow" && slices.Contains(s.Principals("AWS"), anyone) && len(s.Condition) == 0
	})
}

// HasPrincipal reports whether the statement says to whom it applies.
func (s Statement) HasPrincipal() bool { return len(s.Principal)+len(s.NotPrincipal) > 0 }

// Resources returns what the statement applies to, or does not.
func (s Statement) Resources() []string { return slices.Concat(s.Resource, s.NotResource) }

// IsAccountID reports whether text is twelve digits.
func IsAccountID(text string) bool { return len(text) == 12 && strings.Trim(text, "0123456789") == "" }
