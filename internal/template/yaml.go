package template

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// maxExpandedBytes is this emulator's limit on what a snippet's aliases may expand to.
const maxExpandedBytes = 4 * MaxBytes

// yamlReader converts YAML nodes itself, since decoding would lose tags and rewrite numbers.
type yamlReader struct {
	snippet  bool
	expanded int
	// path holds the keys and indexes that lead to the node being read.
	path []string
}

func (r *yamlReader) read(body string) (any, error) {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(body), &root); err != nil {
		if fault, ok := errors.AsType[*yaml.LoadError](err); ok && fault.Stage != yaml.ReaderStage && fault.Mark.Line > 0 {
			return nil, malformedYAML(fault.Mark.Line, fault.Mark.Column)
		}
		return nil, FormatError("YAML not well-formed.")
	}
	if len(root.Content) == 0 {
		return nil, FormatError("unsupported structure.")
	}
	return r.convert(root.Content[0], 0)
}

func malformedYAML(line, column int) error {
	return FormatError("YAML not well-formed. (line %d, column %d)", line, column)
}

func (r *yamlReader) convert(node *yaml.Node, depth int) (any, error) {
	r.expanded += len(node.Value) + 2
	switch {
	case depth > maxDepth:
		return nil, tooDeep()
	case r.expanded > maxExpandedBytes:
		return nil, FormatError("YAML aliases expand to more than %d bytes, which is this emulator's limit", maxExpandedBytes)
	case node.Kind == yaml.AliasNode && r.snippet:
		return r.convert(node.Alias, depth+1)
	case node.Kind == yaml.AliasNode:
		return nil, apierr.Validation("Template error: YAML aliases are not allowed in CloudFormation templates")
	}
	value, err := r.untagged(node, depth)
	if err != nil || node.Style&yaml.TaggedStyle == 0 {
		return value, err
	}
	switch node.Tag {
	case "!", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map":
		return value, nil
	}
	name, known := longForm(node.Tag)
	if !known || r.snippet {
		return nil, malformedYAML(node.Line, node.Column)
	}
	return call(name, value), nil
}

// call writes a short form out. With no function it returns the argument.
func call(function string, argument any) any {
	if function == "" {
		return argument
	}
	if text, isText := argument.(string); isText && function == "Fn::GetAtt" {
		argument = List(strings.SplitN(text, ".", 2))
	}
	return Object{{function, argument}}
}

func longForm(tag string) (name string, known bool) {
	switch name = tag[1:]; name {
	case "Ref", "Condition":
		return name, true
	case "And", "Base64", "Cidr", "Contains", "EachMemberEquals", "EachMemberIn", "Equals", "FindInMap",
		"GetAZs", "GetAtt", "GetStackOutput", "If", "ImportValue", "Join", "Length", "Not", "Or", "RefAll",
		"Select", "Split", "Sub", "ToJsonString", "Transform", "ValueOf", "ValueOfAll":
		return "Fn::" + name, true
	default:
		return "", false
	}
}

func (r *yamlReader) untagged(node *yaml.Node, depth int) (any, error) {
	switch node.Kind {
	case yaml.MappingNode:
		return r.mapping(node, depth)
	case yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			var err error
			if list[i], err = r.child(strconv.Itoa(i), item, depth); err != nil {
				return nil, err
			}
		}
		return list, nil
	default:
		return scalar(node), nil
	}
}

func (r *yamlReader) child(step string, node *yaml.Node, depth int) (any, error) {
	r.path = append(r.path, step)
	value, err := r.convert(node, depth+1)
	r.path = r.path[:len(r.path)-1]
	return value, err
}

func (r *yamlReader) mapping(node *yaml.Node, depth int) (any, error) {
	var inherited []Member
	members := make([]Member, 0, len(node.Content)/2)
	for pair := range slices.Chunk(node.Content, 2) {
		key, err := r.convert(pair[0], depth+1)
		if err != nil {
			return nil, err
		}
		name, isScalar := Text(key)
		if !isScalar {
			return nil, FormatError("map keys must be strings (line %d, column %d)", pair[0].Line, pair[0].Column)
		}
		if _, isNumber := key.(json.Number); isNumber && !r.snippet {
			return nil, FormatError("[/%s] map keys must be strings; received numeric [%s] instead", strings.Join(r.path, "/"), name)
		}
		value, err := r.child(name, pair[1], depth)
		if err != nil {
			return nil, err
		}
		if r.snippet && name == "<<" {
			inherited = mergeSources(value)
		} else {
			members = append(members, Member{name, value})
		}
	}
	return Merge(slices.Insert(members, 0, inherited...)), nil
}

// mergeSources lists what a merge key brings in, weakest first.
func mergeSources(value any) []Member {
	members, _ := value.(Object)
	sources, _ := value.([]any)
	for _, source := range slices.Backward(sources) {
		object, _ := source.(Object)
		members = append(members, object...)
	}
	return members
}

func scalar(node *yaml.Node) any {
	if node.Style == 0 || node.Style&yaml.TaggedStyle != 0 && slices.Contains([]string{"!!int", "!!float", "!!bool", "!!null"}, node.Tag) {
		return typed(node.Value)
	}
	return node.Value
}

// typed reads an unquoted scalar by YAML 1.1, in which yes and off are booleans. A fraction keeps its text.
func typed(text string) any {
	if value, isWord := word(text); isWord {
		return value
	}
	if !startsLikeNumber(text) {
		return text
	}
	if json.Valid([]byte(text)) {
		return json.Number(text)
	}
	// YAML 1.1 has other ways to write an integer. A leading zero means octal, which spoils an account id.
	if whole, err := strconv.ParseInt(strings.ReplaceAll(text, "_", ""), 0, 64); err == nil && integerForms().MatchString(text) {
		return json.Number(strconv.FormatInt(whole, 10))
	}
	return text
}

// mayBeTyped is false of an unquoted scalar that is surely a string.
func mayBeTyped(text string) bool {
	_, isWord := word(text)
	return isWord || startsLikeNumber(text)
}

func word(text string) (value any, isWord bool) {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return nil, true
	case "true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON":
		return true, true
	case "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF":
		return false, true
	default:
		return nil, false
	}
}

func startsLikeNumber(text string) bool {
	return text[0] == '+' || text[0] == '-' || '0' <= text[0] && text[0] <= '9'
}

var integerForms = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?(0b[01_]+|0x[0-9a-fA-F_]+|0[0-7_]+|0|[1-9][0-9_]*)$`)
})
