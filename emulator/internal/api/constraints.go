package api

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/apimodel"
)

// unpublished are shapes whose limits AWS was recorded enforcing, though its model leaves them out.
var unpublished = map[string]*apimodel.Shape{
	"StackName":    {Kind: apimodel.String, Pattern: `[a-zA-Z][-a-zA-Z0-9]*|arn:[-a-zA-Z0-9:/._+]*`},
	"TemplateBody": {Kind: apimodel.String, Min: 1, Max: 51200},
}

// check holds a value to a shape of the API's model, as AWS's front end does before CloudFormation
// sees the call. The value is one of the SDK's, and path is where a request has it.
func check(shape *apimodel.Shape, value any, path string) error {
	var broken violations
	broken.find(shape, reflect.ValueOf(value), path)
	return broken.err()
}

// violations are the constraints that a request breaks, in AWS's words.
type violations []string

func (v *violations) add(value, path, rule string) {
	*v = append(*v, fmt.Sprintf("Value %s at '%s' failed to satisfy constraint: %s", value, path, rule))
}

func (v violations) err() error {
	switch len(v) {
	case 0:
		return nil
	case 1:
		return apierr.Validation("1 validation error detected: %s", v[0])
	}
	return apierr.Validation("%d validation errors detected: %s", len(v), strings.Join(v, "; "))
}

// absent is the refusal of a request that lacks a member.
func absent(path string) error {
	var v violations
	v.add("null", path, notNull)
	return v.err()
}

const notNull = "Member must not be null"

func (v *violations) find(shape *apimodel.Shape, value reflect.Value, path string) {
	value = reflect.Indirect(value)
	for _, rule := range brokenRules(shape, value) {
		v.add("'"+show(value)+"'", path, rule)
	}
	switch shape.Kind {
	case apimodel.Structure:
		v.findInMembers(shape, value, path)
	case apimodel.List:
		v.findInItems(shape.Element, value, path)
	case apimodel.Map:
		for key, item := range value.Seq2() {
			v.find(shape.Key, key, path)
			v.find(shape.Element, item, path)
		}
	}
}

func (v *violations) findInMembers(shape *apimodel.Shape, value reflect.Value, path string) {
	for i, index := range fieldsOf(shape, value.Type()) {
		member, field := shape.Members[i], reflect.Value{}
		if index != nil {
			field = value.FieldByIndex(index)
		}
		given := field.IsValid() && !field.IsZero()
		if !given && !member.Required {
			continue
		}
		at := strings.TrimPrefix(path+"."+strings.ToLower(member.Name[:1])+member.Name[1:], ".")
		if given {
			v.find(member.Shape, field, at)
		} else {
			v.add("null", at, notNull)
		}
	}
}

// findInItems blames a structure by its place in the list, and the whole list for any other item.
func (v *violations) findInItems(element *apimodel.Shape, list reflect.Value, path string) {
	for i := range list.Len() {
		if element.Kind == apimodel.Structure {
			v.find(element, list.Index(i), path+"."+strconv.Itoa(i+1)+".member")
		} else if rules := brokenRules(element, list.Index(i)); rules != nil {
			v.add("'"+show(list)+"'", path, "Member must satisfy constraint: ["+strings.Join(rules, ", ")+"]")
			return
		}
	}
}

// brokenRules checks a value itself, and not what is inside it.
func brokenRules(shape *apimodel.Shape, value reflect.Value) (rules []string) {
	if stricter := unpublished[shape.Name]; stricter != nil {
		shape = stricter
	}
	var size int
	measure := "length"
	switch shape.Kind {
	case apimodel.String:
		text := value.String()
		size = utf8.RuneCountInString(text)
		if shape.Enum != nil && !slices.Contains(shape.Enum, text) {
			rules = append(rules, "Member must satisfy enum value set: ["+strings.Join(shape.Enum, ", ")+"]")
		}
		if shape.Pattern != "" && !compiled(shape.Pattern).MatchString(text) {
			rules = append(rules, "Member must satisfy regular expression pattern: "+shape.Pattern)
		}
	case apimodel.List, apimodel.Map:
		size = value.Len()
	case apimodel.Integer:
		size, measure = int(value.Int()), "value"
	}
	if size < shape.Min {
		rules = append(rules, fmt.Sprintf("Member must have %s greater than or equal to %d", measure, shape.Min))
	}
	if shape.Max != 0 && size > shape.Max {
		rules = append(rules, fmt.Sprintf("Member must have %s less than or equal to %d", measure, shape.Max))
	}
	return rules
}

// show writes a value much as Java does.
func show(value reflect.Value) string {
	var parts []string
	switch value = reflect.Indirect(value); value.Kind() {
	case reflect.Invalid:
		return "null"
	case reflect.Slice:
		for _, item := range value.Seq2() {
			parts = append(parts, show(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case reflect.Struct:
		return value.Type().Name()
	}
	return fmt.Sprint(value)
}

// fields holds, for each structure that has been checked, where the SDK's type has each member.
var fields sync.Map

func fieldsOf(shape *apimodel.Shape, sdk reflect.Type) [][]int {
	if known, ok := fields.Load(shape); ok {
		return known.([][]int)
	}
	indexes := make([][]int, len(shape.Members))
	for i, member := range shape.Members {
		field, _ := sdk.FieldByName(member.Name)
		indexes[i] = field.Index
	}
	fields.Store(shape, indexes)
	return indexes
}

// patterns holds each of the model's patterns that has been used, compiled.
var patterns sync.Map

func compiled(pattern string) *regexp.Regexp {
	known, ok := patterns.Load(pattern)
	if !ok {
		known, _ = patterns.LoadOrStore(pattern, regexp.MustCompile("^(?:"+pattern+")$"))
	}
	return known.(*regexp.Regexp)
}

// CheckModel holds the input of another of AWS's APIs to its model. They share the front end that words the refusal.
func CheckModel(shape *apimodel.Shape, input any) error { return check(shape, input, "") }
