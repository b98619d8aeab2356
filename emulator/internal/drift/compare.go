package drift

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/drift/transform"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// comparer walks two models. Its methods return the part of the actual value that they compared.
type comparer struct {
	schema *schema.Type
	root   map[string]any
	masked map[string]bool
	secret []string
	found  []types.PropertyDifference
	// trials counts the calls of matches that this comparison runs inside.
	trials int
}

// place is where a value is in a model.
type place struct {
	// path is as a reply gives it, such as /Tags/0/Key. schemaPath is as a schema does: /Tags/*/Key.
	path, schemaPath string
	shape            schema.Shape
	// parent is the expected object that holds the value.
	parent map[string]any
}

func (p place) member(parent map[string]any, key string) place {
	return place{p.path + "/" + key, p.schemaPath + "/" + key, p.shape.Child(key), parent}
}

func (p place) item(i int) place {
	return place{p.path + "/" + strconv.Itoa(i), p.schemaPath + "/*", p.shape.Child(""), p.parent}
}

func (c *comparer) report(at place, kind types.DifferenceType, expected, actual any) {
	expected, actual = c.hide(at.path, expected), c.hide(at.path, actual)
	c.found = append(c.found, types.PropertyDifference{
		PropertyPath: &at.path, DifferenceType: kind, ExpectedValue: new(Text(expected)), ActualValue: new(Text(actual)),
	})
}

// matches reports whether two values have no difference, and reports none.
func (c *comparer) matches(at place, expected, actual any) bool {
	trial := comparer{schema: c.schema, root: c.root, trials: c.trials + 1}
	trial.values(at, clone(expected), actual)
	return trial.found == nil
}

func (c *comparer) values(at place, expected, actual any) any {
	if expression := c.schema.Transforms[at.schemaPath[1:]]; expression != "" && transform.Allows(expression, at.parent, c.root, actual) {
		return actual
	}
	if actual == nil {
		if !isEmpty(expected) && Text(expected) != Text(at.shape.Default()) {
			c.report(at, types.DifferenceTypeRemove, expected, nil)
		}
		return nil
	}
	wantObject, wantsObject := expected.(map[string]any)
	object, isObject := actual.(map[string]any)
	wantList, wantsList := expected.([]any)
	list, isList := actual.([]any)
	switch {
	case wantsObject && isObject:
		return c.objects(at, wantObject, object)
	case wantsList && isList:
		return c.lists(at, wantList, list)
	// In a policy, one value and a list of that one value are the same, and services store either.
	case wantsList && len(wantList) == 1 && c.matches(at.item(0), wantList[0], actual):
	case isList && len(list) == 1 && c.matches(at, expected, list[0]):
	case Text(expected) != Text(actual):
		c.report(at, types.DifferenceTypeNotEqual, expected, actual)
	}
	return actual
}

// objects leaves out a member that the schema lists and the template does not set, since only what
// is set is tracked. A new key of a map or a document has no default, and so is a difference.
func (c *comparer) objects(at place, expected, actual map[string]any) map[string]any {
	shown := make(map[string]any, len(expected))
	for _, key := range sortedKeys(expected) {
		switch member := at.member(expected, key); {
		case at.shape.Members != nil && strings.EqualFold(key, "KmsKeyId"): // a key has many names, so AWS never compares this one
			delete(expected, key)
		case c.masked[member.path]:
			shown[key] = actual[key]
			c.maskedValues(member, expected[key], actual[key])
		default:
			shown[key] = c.values(member, expected[key], actual[key])
			expected[key] = typedLike(expected[key], actual[key])
		}
	}
	if at.shape.Members == nil {
		for _, key := range sortedKeys(actual) {
			if _, compared := expected[key]; !compared && !slices.Contains(c.secret, at.path+"/"+key) {
				shown[key] = actual[key]
				c.report(at.member(expected, key), types.DifferenceTypeAdd, nil, actual[key])
			}
		}
	}
	maps.DeleteFunc(shown, func(_ string, value any) bool { return value == nil })
	return shown
}

// maskedValues reports a difference in a NoEcho value as one, so that no path shows what is inside it.
func (c *comparer) maskedValues(at place, expected, actual any) {
	switch {
	case c.matches(at, expected, actual):
	case actual == nil:
		c.report(at, types.DifferenceTypeRemove, expected, nil)
	default:
		c.report(at, types.DifferenceTypeNotEqual, expected, actual)
	}
}

// typedLike restores a number or a boolean in a free-form document, where the actual value shows that it is one.
func typedLike(expected, actual any) any {
	text, isText := expected.(string)
	switch actual.(type) {
	case json.Number:
		if _, err := strconv.ParseFloat(text, 64); isText && err == nil && json.Valid([]byte(text)) {
			return json.Number(text)
		}
	case bool:
		if text == "true" || text == "false" {
			return text == "true"
		}
	}
	return expected
}

// isEmpty reports whether a value says no more than its absence does. Services leave such values out.
func isEmpty(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		for _, member := range value {
			if !isEmpty(member) {
				return false
			}
		}
		return true
	case []any:
		return len(value) == 0
	}
	return value == nil || value == "" || value == false
}

// Text writes a value as a difference shows it: text as it is, and anything else as JSON.
func Text(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return template.JSON(value)
}

func clone(value any) any { return schema.Shape{}.Model(value) }

func sortedKeys(object map[string]any) []string { return slices.Sorted(maps.Keys(object)) }
