package eval

import (
	"errors"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// This emulator's limits on what functions may build, since nested calls can double it at each level.
const (
	maxStringBytes = 1 << 20
	maxTotalBytes  = 32 << 20
)

// ErrNoSuchResource is what a Scope's Attribute returns for a name that the template does not declare.
var ErrNoSuchResource = errors.New("no such resource")

// Scope answers what a template asks of the world outside it. A nil value is not known yet.
type Scope interface {
	Ref(name string) (any, error)
	Attribute(logicalID, name string) (any, error)
	Import(name string) (any, error)
	StackOutput(OutputReference) (any, error)
	// Zones lists the availability zones of a region, or of the stack's own for "".
	Zones(region string) any
}

// Evaluator evaluates parts of one template. It is not safe for concurrent use.
type Evaluator struct {
	Scope      Scope
	Mappings   template.Mappings
	Conditions *Conditions
	// Extensions allows what AWS::LanguageExtensions adds to the language.
	Extensions bool
	// Settled says that every parameter is known, so whatever is Pending waits on deployment.
	Settled bool
	// MadeUp says that values may be made up, so a function that cannot work with one makes up its own.
	MadeUp bool
	Budget *Budget
	// Doubt is the first complaint that AWS's preview of property values would make. It stands a
	// string in for every unknown value, and so trips over a function that wants a list.
	Doubt error

	built int
}

// Value evaluates a document.
func (e *Evaluator) Value(document any) (any, error) {
	if list, isList := document.([]any); isList && !slices.ContainsFunc(list, isCollection) {
		return document, nil
	}
	switch document := document.(type) {
	case []any:
		list := make([]any, len(document))
		for i, item := range document {
			var err error
			if list[i], err = e.Value(item); err != nil {
				return nil, err
			}
		}
		return list, nil
	case template.Object:
		if IsCall(document) {
			return e.call(document[0].Key, document[0].Value)
		}
		return e.members(document)
	default:
		return document, nil
	}
}

func isCollection(document any) bool {
	switch document.(type) {
	case []any, template.Object:
		return true
	default:
		return false
	}
}

// IsCall reports whether an object is a call of an intrinsic function.
func IsCall(object template.Object) bool {
	return len(object) == 1 && (object[0].Key == "Ref" || strings.HasPrefix(object[0].Key, "Fn::"))
}

func (e *Evaluator) members(object template.Object) (template.Object, error) {
	evaluated := make(template.Object, len(object))
	for i, member := range object {
		value, err := e.Value(member.Value)
		if err != nil {
			return nil, err
		}
		evaluated[i] = template.Member{Key: member.Key, Value: value}
	}
	return evaluated, nil
}

func (e *Evaluator) call(name string, argument any) (any, error) {
	value, err := e.apply(name, argument)
	if err != nil {
		return nil, err
	}
	size := newBytes(value)
	if e.built += size; e.built > maxTotalBytes {
		return nil, templateError("functions build more than %d bytes in all, which is this emulator's limit", maxTotalBytes)
	}
	return value, e.Budget.Spend(size)
}

// newBytes is what a call's value adds. Of a Pending call only an Fn::Sub string can be new.
func newBytes(value any) int {
	later, isLater := value.(Pending)
	switch {
	case !isLater:
		return Size(value)
	case later.Function == "Fn::Sub":
		return Size(later.Argument)
	default:
		return 0
	}
}

func (e *Evaluator) apply(name string, argument any) (any, error) {
	// These do not evaluate all of their argument.
	switch {
	case name == "Fn::If":
		return e.ifThenElse(argument)
	case name == "Fn::Sub":
		return e.sub(argument)
	case isLogic(name):
		return e.logic(name, argument)
	}
	function := e.function(name)
	if function == nil {
		return nil, unsupported(name)
	}
	if object, nested := argument.(template.Object); nested && name == "Ref" && (!e.Extensions || !IsCall(object)) {
		return nil, badRef()
	}
	argument, err := e.Value(argument)
	if err != nil {
		return nil, err
	}
	value, err := function(e, argument)
	if err != nil && e.MadeUp {
		switch name {
		case "Fn::Select", "Fn::FindInMap", "Fn::Join":
			return "made-up", nil
		case "Fn::Cidr", "Fn::Split":
			return []any{"made-up"}, nil
		}
	}
	if value == nil && err == nil {
		return pending(name, argument), nil
	}
	return value, err
}

// function gets its argument evaluated, and returns nil if its value is not known yet.
type function func(e *Evaluator, argument any) (any, error)

func (e *Evaluator) function(name string) function {
	switch name {
	case "Ref":
		return (*Evaluator).ref
	case "Fn::GetAtt":
		return (*Evaluator).getAtt
	case "Fn::ImportValue":
		return (*Evaluator).importValue
	case "Fn::GetStackOutput":
		return (*Evaluator).getStackOutput
	case "Fn::GetAZs":
		return (*Evaluator).getAZs
	case "Fn::FindInMap":
		return (*Evaluator).findInMap
	case "Fn::Join":
		return (*Evaluator).join
	case "Fn::Split":
		return split
	case "Fn::Select":
		return (*Evaluator).selectItem
	case "Fn::Base64":
		return encodeBase64
	case "Fn::Cidr":
		return cidr
	case "Fn::Contains":
		return contains
	case "Fn::EachMemberEquals":
		return eachMemberEquals
	case "Fn::EachMemberIn":
		return eachMemberIn
	case "Fn::ValueOf", "Fn::ValueOfAll", "Fn::RefAll":
		return accountLookup
	default:
		return e.extension(name)
	}
}

func (e *Evaluator) extension(name string) function {
	switch {
	case e.Extensions && name == "Fn::Length":
		return length
	case e.Extensions && name == "Fn::ToJsonString":
		return toJSONString
	default:
		return nil
	}
}

func unsupported(name string) error {
	return apierr.Validation("Template Error: Encountered unsupported function: %s Supported functions are: "+
		"[Fn::Base64, Fn::GetAtt, Fn::GetAZs, Fn::ImportValue, Fn::Join, Fn::Split, Fn::FindInMap, Fn::Select, Ref, "+
		"Fn::Equals, Fn::If, Fn::Not, Condition, Fn::And, Fn::Or, Fn::Contains, Fn::EachMemberEquals, Fn::EachMemberIn, "+
		"Fn::ValueOf, Fn::ValueOfAll, Fn::RefAll, Fn::Sub, Fn::Cidr]", name)
}

func templateError(format string, args ...any) error {
	return apierr.Validation("Template error: "+format, args...)
}

func tooLong() error {
	return templateError("a function builds a string of more than %d bytes, which is this emulator's limit", maxStringBytes)
}

func (e *Evaluator) doubt(err error) {
	if e.Doubt == nil {
		e.Doubt = err
	}
}
