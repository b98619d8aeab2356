package provider

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/internal/template"
)

// Properties are a resource's properties, or an object within them. They are fully evaluated, and
// every scalar is a string, as CloudFormation passes them. They are shared, so nothing changes them.
// A member of the wrong shape reads as absent; early validation is what refuses those.
type Properties map[string]any

// Has reports whether a member is given.
func (p Properties) Has(name string) bool { return p[name] != nil }

// Text returns a scalar, or "".
func (p Properties) Text(name string) string {
	text, _ := p[name].(string)
	return text
}

// Optional returns a scalar, or nil.
func (p Properties) Optional(name string) *string {
	if !p.Has(name) {
		return nil
	}
	return new(p.Text(name))
}

// Flag reports whether a member is true.
func (p Properties) Flag(name string) bool { return strings.EqualFold(p.Text(name), "true") }

// Number returns an integer, or otherwise if it is absent.
func (p Properties) Number(name string, otherwise int32) (int32, error) {
	if !p.Has(name) {
		return otherwise, nil
	}
	n, err := strconv.ParseInt(p.Text(name), 10, 32)
	if err != nil {
		return 0, Invalid("Model validation failed (#/%s: expected type: Integer, found: String)", name)
	}
	return int32(n), nil
}

// Object returns an object, or nil.
func (p Properties) Object(name string) Properties {
	object, _ := p[name].(map[string]any)
	return object
}

// Texts returns a list of scalars.
func (p Properties) Texts(name string) []string { return itemsOf[string](p[name]) }

// Objects returns a list of objects.
func (p Properties) Objects(name string) []Properties {
	var objects []Properties
	for _, item := range itemsOf[map[string]any](p[name]) {
		objects = append(objects, item)
	}
	return objects
}

func itemsOf[T any](value any) []T {
	list, _ := value.([]any)
	var items []T
	for _, item := range list {
		if typed, ok := item.(T); ok {
			items = append(items, typed)
		}
	}
	return items
}

// Document returns a member as the text of an attribute: a string as it is, which is one way to
// write JSON in a template, anything else as JSON, and "" if it is absent.
func (p Properties) Document(name string) string {
	switch value := p[name].(type) {
	case nil:
		return ""
	case string:
		return value
	default:
		return template.JSON(value)
	}
}

// Documents returns each named member's document.
func (p Properties) Documents(names ...string) map[string]string {
	all := make(map[string]string, len(names))
	for _, name := range names {
		all[name] = p.Document(name)
	}
	return all
}

// GivenDocuments is Documents without those that are empty.
func (p Properties) GivenDocuments(names ...string) map[string]string {
	given := map[string]string{}
	for _, name := range names {
		if document := p.Document(name); document != "" {
			given[name] = document
		}
	}
	return given
}

// Differs reports whether any of the named members is not the same in other.
func (p Properties) Differs(other Properties, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return !reflect.DeepEqual(p[name], other[name]) })
}
