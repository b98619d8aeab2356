package cloudcontrol

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/drift"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// modelOf is a resource as Cloud Control shows it: its properties, with its read-only ones and its identifier.
func modelOf(t *schema.Type, r provider.Resource) map[string]any {
	model := t.Model(r.Properties)
	for _, name := range slices.Sorted(maps.Keys(t.Attributes)) {
		top, _, nested := strings.Cut(name, ".")
		_, settable := t.Properties[top] // a patch of that would send its read-only parts back
		if attribute := t.Attributes[name]; !nested || !settable {
			if value := attribute.Shape().Model(r.Attributes[name]); isOfKind(value, attribute.Kind) {
				fill(model, name, value)
			}
		}
	}
	if parts := strings.SplitN(r.Identifier, "|", len(t.PrimaryIdentifier)); len(parts) == len(t.PrimaryIdentifier) && !storedByName(t) {
		for i, name := range t.PrimaryIdentifier {
			if model[name] == nil && !strings.ContainsAny(name, "./") {
				model[name] = t.Shape().Child(name).Model(parts[i])
			}
		}
	}
	return model
}

// fill sets the member at a path such as Endpoint.Port, unless something is there or in the way.
func fill(object map[string]any, path string, value any) {
	key, rest, nested := strings.Cut(path, ".")
	switch {
	case object[key] != nil:
	case nested:
		object[key] = map[string]any{}
	default:
		object[key] = value
	}
	if inner, isObject := object[key].(map[string]any); nested && isObject {
		fill(inner, rest, value)
	}
}

// isOfKind reports whether an attribute has a value of its schema's kind. The emulator makes up text even for
// an attribute that should be an object, which a typed client could not read.
func isOfKind(value any, kind schema.Kind) bool {
	if text, isText := value.(string); isText {
		return text != "" && kind == schema.String
	}
	return value != nil
}

// asProperties is the reverse of a model: every scalar is text, as handlers take it.
func asProperties(shape schema.Shape, value any) any {
	switch value := value.(type) {
	case map[string]any:
		if shape.Members == nil && shape.Element == nil {
			return asDocument(shape, value)
		}
		members := make(map[string]any, len(value))
		for key, member := range value {
			if member != nil {
				members[key] = asProperties(shape.Child(key), member)
			}
		}
		return members
	case []any:
		items := make([]any, 0, len(value))
		for _, item := range value {
			if item != nil {
				items = append(items, asProperties(shape.Child(""), item))
			}
		}
		return items
	}
	return schema.Texts(value)
}

// asDocument keeps the numbers, booleans and nulls of a free-form document, by giving it as JSON in a string, as a template may.
func asDocument(shape schema.Shape, document map[string]any) any {
	texts, whole := schema.Texts(document), drift.Text(document)
	if !reflect.DeepEqual(texts, document) && reflect.DeepEqual(shape.Model(whole), document) {
		return whole
	}
	return texts
}

// propertiesOf is asProperties for a whole model.
func propertiesOf(t *schema.Type, model map[string]any) map[string]any {
	properties := make(map[string]any, len(model))
	for name, value := range model {
		if value != nil {
			properties[name] = asProperties(t.Shape().Child(name), value)
		}
	}
	return properties
}
