package rebuild

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/internal/events"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

type object = map[string]any

// document is a template, or an object in one.
type document object

// section gives a member that is an object, and adds it if need be.
func (d document) section(name string) document {
	member, _ := d[name].(object)
	if member == nil {
		member = object{}
		d[name] = member
	}
	return member
}

// peek is section for a member that may be absent.
func (d document) peek(name string) document {
	member, _ := d[name].(object)
	return member
}

func (d document) keys() []string { return slices.Sorted(maps.Keys(d)) }

func (d document) clone() document {
	return pattern.MapText(object(d), func(text string) string { return text }).(object)
}

var substitution = lazyRegexp(`\$\{([A-Za-z0-9]+(?:\.[^}]+)?)\}`)

// reads lists what an expression refers to, each as Name or Name.Attribute.
func reads(expression any) (found []string) {
	switch expression := expression.(type) {
	case []any:
		for _, item := range expression {
			found = append(found, reads(item)...)
		}
	case object:
		for _, key := range document(expression).keys() {
			operand := expression[key]
			switch words := texts(operand); {
			case key == "Ref" || key == "Fn::GetAtt":
				found = append(found, strings.Join(words, "."))
			case key == "DependsOn":
				found = append(found, words...)
			case key == "Fn::Sub" && len(words) > 0:
				for _, match := range substitution().FindAllStringSubmatch(words[0], -1) {
					found = append(found, match[1])
				}
			}
			found = append(found, reads(operand)...)
		}
	}
	return found
}

// texts gives a string, or the strings of a list.
func texts(value any) (found []string) {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	for _, item := range list {
		if text, isText := item.(string); isText {
			found = append(found, text)
		}
	}
	return found
}

func names(expression any) (found []string) {
	for _, read := range reads(expression) {
		name, _, _ := strings.Cut(read, ".")
		found = append(found, name)
	}
	return found
}

// detach takes out of a resource's declaration whatever refers to some other resources.
func (d document) detach(from func(id string) bool) {
	refers := func(_ string, value any) bool { return slices.ContainsFunc(names(value), from) }
	if listed := texts(d["DependsOn"]); slices.ContainsFunc(listed, from) {
		d["DependsOn"] = template.List(slices.DeleteFunc(listed, from))
	}
	if passed := d.peek("Properties").peek("Parameters"); d["Type"] == events.StackType {
		for name, value := range passed {
			if refers(name, value) {
				passed[name] = madeUp // the child needs a value
			}
		}
	}
	maps.DeleteFunc(d.peek("Properties"), refers)
	maps.DeleteFunc(d, func(key string, value any) bool { return key != "Properties" && refers(key, value) })
}
