package invariant

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/internal/apimodel"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// isIdentifying reports whether the model leaves a member optional, though AWS always gives it.
func isIdentifying(shape, member string) bool {
	among := func(members ...string) bool { return slices.Contains(members, member) }
	switch shape {
	case "CreateStackOutput", "UpdateStackOutput", "Stack", "StackSummary":
		return among("StackId")
	case "CreateChangeSetOutput":
		return among("Id", "StackId")
	case "DescribeStackResourceOutput":
		return among("StackResourceDetail")
	case "DescribeChangeSetOutput", "ChangeSetSummary":
		return among("ChangeSetId", "ChangeSetName", "StackId", "StackName", "Status", "CreationTime")
	case "ResourceChange":
		return among("LogicalResourceId", "ResourceType", "Action")
	case "StackResource", "StackResourceDetail":
		return among("StackId", "StackName")
	case "StackEvent":
		return among("LogicalResourceId", "ResourceType", "ResourceStatus")
	case "Output":
		return among("OutputKey")
	case "Parameter":
		return among("ParameterKey")
	case "Export":
		return among("Name", "Value", "ExportingStackId")
	}
	return false
}

// alwaysGiven reports whether AWS always gives a member, in a structure that has these others.
func alwaysGiven(shape *apimodel.Shape, member string, others object) bool {
	switch member {
	case "PhysicalResourceId":
		return others["ResourceStatus"] == "CREATE_COMPLETE"
	case "ParentId", "RootId":
		return pattern.Text(others, "ParentId")+pattern.Text(others, "RootId") != ""
	}
	return isIdentifying(shape.Name, member)
}

// keys gives, by the shape of a list's elements, the path of what no two of them share.
var keys = map[string]string{
	"Stack": "StackId", "StackSummary": "StackId", "ChangeSetSummary": "ChangeSetId", "Change": "ResourceChange.LogicalResourceId",
	"StackResource": "LogicalResourceId", "StackResourceSummary": "LogicalResourceId", "ResourceIdentifierSummary": "ResourceType",
	"Output": "OutputKey", "Parameter": "ParameterKey", "ParameterDeclaration": "ParameterKey", "TemplateParameter": "ParameterKey",
	"Tag": "Key", "Export": "Name", "AccountLimit": "Name", "OperationEntry": "OperationId", "OperationEvent": "EventId",
	"TypeSummary": "TypeArn", "TypeVersionSummary": "Arn", "StackName": "", "StackEvent": "EventId",
}

// value checks a part of a reply against its shape, and gives it without what breaks
// the model: nil, if that is all of it.
func (r reading) value(shape *apimodel.Shape, part any, path string) any {
	switch value := part.(type) {
	case object:
		if shape.Kind == apimodel.Structure {
			r.members(shape, value, path)
		}
	case []any:
		if shape.Kind == apimodel.List {
			inside := path + ".#"
			for i := range value {
				value[i] = r.value(shape.Element, value[i], inside)
			}
			return r.withoutRepeats(shape.Element, value, path)
		}
	case string:
		if !isValid(shape, value) {
			r.invalid(shape, value, path)
			return nil
		}
	}
	return part
}

func (r reading) members(shape *apimodel.Shape, members object, path string) {
	// Each member is looked up once, and counting them shows whether there are others.
	type slot struct {
		value   any
		present bool
	}
	slots, known := make([]slot, 0, 32), 0
	for _, member := range shape.Members {
		value, present := members[member.Name]
		if slots = append(slots, slot{value, present}); present {
			known++
		}
	}
	var misspelt map[string]bool
	if known < len(members) {
		misspelt = r.dropUnknown(shape, members, path)
	}
	for i, member := range shape.Members {
		value, present := slots[i].value, slots[i].present
		text, isText := value.(string)
		switch {
		case (!present || isText && text == "") && (member.Required || alwaysGiven(shape, member.Name, members)) &&
			!misspelt[strings.ToLower(member.Name)]: // that is one fault, not also a missing member
			r.missing(member, path)
			delete(members, member.Name)
		case !present, isText && isValid(member.Shape, text):
		case member.Name == "ResourceStatus" && hasStackStatus(events.Of(members)):
			// A stack's own events have its statuses, though the model does not list them all there.
		default:
			if members[member.Name] = r.value(member.Shape, value, path+"."+member.Name); members[member.Name] == nil {
				delete(members, member.Name)
			}
		}
	}
	r.identify(shape, members, path)
}

func (r reading) missing(member apimodel.Member, path string) {
	rule := identifyingMember
	if member.Required {
		rule = requiredMember
	}
	r.broke(breach{rule: rule, subject: member.Name, path: path + "." + member.Name, kind: result.Missing, want: pattern.Any})
}

// dropUnknown reports and removes the members that the model lacks. It gives their names in lower case.
func (r reading) dropUnknown(shape *apimodel.Shape, members object, path string) map[string]bool {
	dropped := map[string]bool{}
	for _, name := range sortedKeys(members, func(name string, _ any) bool { return shape.Member(name) == nil }) {
		r.unknown(name, path, members[name])
		delete(members, name)
		dropped[strings.ToLower(name)] = true
	}
	return dropped
}

// hasStackStatus reports whether an event or a resource is of a stack, and has a status that stacks have.
func hasStackStatus(e events.Event) bool {
	return (e.IsOwn() || cmp.Or(e.Type, events.StackType) == events.StackType) && events.IsStackStatus(e.Status)
}

func (r reading) unknown(name, path string, value any) {
	r.broke(breach{rule: unknownMember, subject: name, path: path + "." + name, kind: result.Extra, got: value})
}

// isValid reports whether text is a value of a scalar shape.
func isValid(shape *apimodel.Shape, text string) bool {
	var err error
	switch shape.Kind {
	case apimodel.Boolean:
		return text == "true" || text == "false"
	case apimodel.String:
		return shape.Enum == nil || slices.Contains(shape.Enum, text)
	case apimodel.Integer:
		_, err = strconv.ParseInt(text, 10, 64)
	case apimodel.Double:
		_, err = strconv.ParseFloat(text, 64)
	case apimodel.Timestamp:
		_, err = time.Parse(time.RFC3339Nano, text)
	}
	return err == nil
}

func (r reading) invalid(shape *apimodel.Shape, text, path string) {
	if shape.Kind == apimodel.String {
		r.broke(breach{rule: enumValue, subject: shape.Name, path: path, want: map[string][]string{"one of": shape.Enum}, got: text, steady: true})
		return
	}
	// The subject is the type, since a target that spells one time wrongly spells them all so.
	r.broke(breach{rule: valueType, subject: strings.Trim(kindName(shape), "()"), path: path, want: kindName(shape), got: text})
}

func kindName(shape *apimodel.Shape) string {
	return "(" + map[apimodel.Kind]string{
		apimodel.Structure: "structure", apimodel.List: "list", apimodel.Map: "map", apimodel.String: "string",
		apimodel.Boolean: "boolean", apimodel.Integer: "number", apimodel.Double: "number", apimodel.Timestamp: "time",
	}[shape.Kind] + ")"
}

func (r reading) withoutRepeats(element *apimodel.Shape, list []any, path string) []any {
	keyPath, keyed := keys[element.Name]
	rule, subject := repeatedKey, lastName(path)
	switch element.Name {
	case "StackEvent":
		rule, subject = eventID, ""
	case "OperationEntry":
		rule, subject = operationID, ""
	}
	if !keyed || len(list) < 2 {
		return list
	}
	first := make(map[string]any, len(list))
	return slices.DeleteFunc(list, func(value any) bool {
		key := textAt(value, keyPath)
		earlier, repeated := first[key]
		if key == "" || !repeated {
			first[key] = value
			return false
		}
		r.broke(breach{rule: rule, subject: subject, path: path + ".#." + keyPath, kind: result.Extra, got: key, message: "it comes twice"})
		// Two events that share an id are still two events.
		return rule != eventID || sameEvent(earlier, value)
	})
}

// textAt gives the text at a path of members, or "".
func textAt(value any, path string) string {
	for path != "" {
		var name string
		name, path, _ = strings.Cut(path, ".")
		members, _ := value.(object)
		value = members[name]
	}
	text, _ := value.(string)
	return text
}

// lastName gives the member that a path ends at.
func lastName(path string) string {
	path = strings.TrimRight(path, ".#")
	return path[strings.LastIndex(path, ".")+1:]
}
