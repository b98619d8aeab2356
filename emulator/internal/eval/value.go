package eval

import "github.com/cfn-parity/cfn-parity/internal/template"

// Pending is a call whose value is not known yet. Its argument is evaluated as far as it can be.
type Pending struct {
	Function string
	Argument any
	// Hidden says that it waits on a value that is known but must not be shown.
	Hidden bool
}

// Hide stands in for the value of a NoEcho parameter. Whatever is built from it is Hidden too.
func Hide(parameter string) Pending {
	return Pending{Function: "Ref", Argument: parameter, Hidden: true}
}

// noValue is AWS::NoValue. It keeps its place in a list until Plain, so that Fn::Select counts it.
type noValue struct{}

// pending leaves a call for later.
func pending(function string, argument any) Pending {
	_, hidden := waits(argument)
	return Pending{Function: function, Argument: argument, Hidden: hidden}
}

// Known reports whether nothing in an evaluated value is Pending.
func Known(value any) bool {
	found, _ := waits(value)
	return !found
}

func waits(value any) (found, hidden bool) {
	note := func(child any) {
		childFound, childHidden := waits(child)
		found, hidden = found || childFound, hidden || childHidden
	}
	switch value := value.(type) {
	case Pending:
		return true, value.Hidden
	case []any:
		for _, item := range value {
			note(item)
		}
	case template.Object:
		for _, member := range value {
			note(member.Value)
		}
	}
	return found, hidden
}

func isPending(value any) bool {
	_, is := value.(Pending)
	return is
}

// isText reports whether value is a string, or may yet turn out to be one.
func isText(value any) bool {
	_, isScalar := template.Text(value)
	return isScalar || isPending(value)
}

// Document turns an evaluated value back into template syntax, with what is Pending as calls.
func Document(value any) any {
	switch value := value.(type) {
	case noValue:
		return template.Object{{Key: "Ref", Value: "AWS::NoValue"}}
	case Pending:
		return template.Object{{Key: value.Function, Value: Document(value.Argument)}}
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = Document(item)
		}
		return list
	case template.Object:
		object := make(template.Object, len(value))
		for i, member := range value {
			object[i] = template.Member{Key: member.Key, Value: Document(member.Value)}
		}
		return object
	default:
		return value
	}
}

// Plain returns an evaluated value as a resource provider gets it: maps, lists and strings, with
// AWS::NoValue left out, or nil if that is all there is. standIn replaces what is Pending.
func Plain(value any, standIn func(Pending) any) any {
	if _, isString := value.(string); isString {
		return value
	}
	switch value := value.(type) {
	case Pending:
		return standIn(value)
	case []any:
		list := make([]any, 0, len(value))
		for _, item := range value {
			if item = Plain(item, standIn); item != nil {
				list = append(list, item)
			}
		}
		return list
	case template.Object:
		object := make(map[string]any, len(value))
		for _, member := range value {
			if plain := Plain(member.Value, standIn); plain != nil {
				object[member.Key] = plain
			}
		}
		return object
	}
	if text, isScalar := template.Text(value); isScalar {
		return text
	}
	return nil
}

// Symbol is a stand-in for Plain that spells the call out, so that two values that are not known
// yet are equal when they will be worked out in the same way.
func Symbol(p Pending) any {
	return template.Member{Key: p.Function, Value: Plain(p.Argument, Symbol)}
}

// Size estimates the bytes that a value takes up.
func Size(value any) int {
	const header = 16
	size := header
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			size += Size(item)
		}
	case template.Object:
		for _, member := range value {
			size += len(member.Key) + Size(member.Value)
		}
	case Pending:
		size += Size(value.Argument)
	default:
		text, _ := template.Text(value)
		size += len(text)
	}
	return size
}
