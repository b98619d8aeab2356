package stackpolicy

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/match"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Action is what an update does to a resource.
type Action string

// The actions that a policy can name, besides Update:*.
const (
	Modify  Action = "Update:Modify"
	Replace Action = "Update:Replace"
	Delete  Action = "Update:Delete"
)

// Policy is a parsed stack policy. A nil Policy allows everything.
type Policy struct {
	// Body is the text as it was given.
	Body       string
	statements []statement
}

type statement struct {
	Effect      string
	Principal   oneOrMany[string]
	Action      oneOrMany[string]
	NotAction   oneOrMany[string]
	Resource    oneOrMany[string]
	NotResource oneOrMany[string]
	Condition   map[string]struct{ ResourceType oneOrMany[string] }
}

// oneOrMany is a policy member, where a single value stands for a list of one.
type oneOrMany[T any] []T

func (l *oneOrMany[T]) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		return json.Unmarshal(text, (*[]T)(l))
	}
	*l = make([]T, 1)
	return json.Unmarshal(text, &(*l)[0])
}

// Parse reads a policy, and refuses a bad one as AWS does.
func Parse(body string) (*Policy, error) {
	invalid := apierr.Validation("Error validating stack policy: Invalid stack policy")
	var document struct {
		Version   string
		Statement oneOrMany[statement]
	}
	var members map[string]json.RawMessage
	if json.Unmarshal([]byte(body), &members) != nil || json.Unmarshal([]byte(body), &document) != nil {
		return nil, invalid
	}
	if len(members) > 0 && members["Statement"] == nil || slices.ContainsFunc(document.Statement, statement.malformed) {
		return nil, invalid
	}
	return &Policy{Body: body, statements: document.Statement}, nil
}

func (s statement) malformed() bool {
	unknownAction := func(pattern string) bool {
		return pattern != "*" && !slices.Contains([]Action{Modify, Replace, Delete, "Update:*"}, Action(pattern))
	}
	unknownResource := func(pattern string) bool {
		return pattern != "*" && !strings.HasPrefix(pattern, "LogicalResourceId/")
	}
	for operator := range s.Condition {
		if _, known := conditionOperators[operator]; !known {
			return true
		}
	}
	return s.Effect != "Allow" && s.Effect != "Deny" ||
		!slices.Equal(s.Principal, []string{"*"}) ||
		(s.Action == nil) == (s.NotAction == nil) ||
		s.Resource != nil && s.NotResource != nil ||
		s.Resource == nil && s.NotResource == nil && s.Condition == nil ||
		slices.ContainsFunc(slices.Concat(s.Action, s.NotAction), unknownAction) ||
		slices.ContainsFunc(slices.Concat(s.Resource, s.NotResource), unknownResource)
}

// Check returns AWS's reason if the policy forbids the action. Deny beats Allow, and what no
// statement allows is forbidden.
func (p *Policy) Check(action Action, logicalID, resourceType string) error {
	if p == nil || len(p.statements) == 0 {
		return nil
	}
	allowed := false
	denials := 0 // AWS numbers only the Deny statements
	for _, s := range p.statements {
		applies := s.applies(action, logicalID, resourceType)
		if s.Effect == "Allow" {
			allowed = allowed || applies
			continue
		}
		denials++
		if applies {
			return s.denial(denials, action, logicalID)
		}
	}
	if !allowed {
		return errors.New("Action not allowed by stack policy")
	}
	return nil
}

// denial repeats the statement's own patterns, as AWS does.
func (s statement) denial(number int, action Action, logicalID string) error {
	actions, resources := string(action), "LogicalResourceId/"+logicalID
	if s.Action != nil {
		actions = strings.Join(s.Action, ", ")
	}
	if s.Resource != nil {
		resources = strings.Join(s.Resource, ", ")
	}
	return fmt.Errorf("Action denied by stack policy: Statement [#%d] does not allow [%s] for resource [%s];",
		number, actions, resources)
}

var conditionOperators = map[string]func(patterns []string, value string) bool{
	"StringEquals":    slices.Contains[[]string],
	"StringLike":      matchesAny,
	"StringNotEquals": func(patterns []string, value string) bool { return !slices.Contains(patterns, value) },
	"StringNotLike":   func(patterns []string, value string) bool { return !matchesAny(patterns, value) },
}

func (s statement) applies(action Action, logicalID, resourceType string) bool {
	for operator, operand := range s.Condition {
		if !conditionOperators[operator](operand.ResourceType, resourceType) {
			return false
		}
	}
	// AWS evaluates the id and the type independently, and one is enough. So a NotResource
	// that lists logical ids excepts nothing.
	return covers(s.Action, s.NotAction, string(action)) &&
		(covers(s.Resource, s.NotResource, "LogicalResourceId/"+logicalID) || covers(s.Resource, s.NotResource, resourceType))
}

func covers(listed, excepted []string, value string) bool {
	if listed != nil {
		return matchesAny(listed, value)
	}
	return !matchesAny(excepted, value)
}

func matchesAny(patterns []string, value string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := match.MatchLimit(value, pattern, maxMatchWork)
		return matched
	})
}

// maxMatchWork bounds the backtracking that a pattern of many wildcards can cause.
const maxMatchWork = 1000
