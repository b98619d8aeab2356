package compose

import (
	"maps"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

type document = map[string]any

// mapTexts copies a document, with each string changed. It gives change the nearest member's name.
func mapTexts(value any, member string, change func(member, text string) string) any {
	switch value := value.(type) {
	case string:
		return change(member, value)
	case []any:
		list := make([]any, len(value))
		for i, element := range value {
			list[i] = mapTexts(element, member, change)
		}
		return list
	case document:
		object := make(document, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			object[key] = mapTexts(value[key], key, change)
		}
		return object
	}
	return value
}

// objectsIn lists every object in a document.
func objectsIn(value any) (found []document) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			found = append(found, objectsIn(element)...)
		}
	case document:
		found = append(found, value)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			found = append(found, objectsIn(value[key])...)
		}
	}
	return found
}

func section(object document, name string) document {
	member, _ := object[name].(document)
	return member
}

func sortedObjects(section document) (objects []document) {
	for _, key := range slices.Sorted(maps.Keys(section)) {
		if object, isObject := section[key].(document); isObject {
			objects = append(objects, object)
		}
	}
	return objects
}

func plain(parsed template.Object) document {
	decoded, _ := pattern.Decode([]byte(template.JSON(parsed)))
	object, _ := decoded.(document)
	return object
}
