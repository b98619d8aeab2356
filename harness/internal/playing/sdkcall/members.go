package sdkcall

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
)

var knownMembers sync.Map // by type, since reflect makes a field's description anew each time

// membersOf gives the fields of a struct that stand for members of the API.
func membersOf(t reflect.Type) []reflect.StructField {
	if known, found := knownMembers.Load(t); found {
		return known.([]reflect.StructField)
	}
	members := slices.DeleteFunc(slices.Collect(t.Fields()), func(field reflect.StructField) bool {
		return !field.IsExported() || field.Name == "ResultMetadata"
	})
	knownMembers.Store(t, members)
	return members
}

// fieldNamed ignores case, since the SDK capitalises members that the API spells in lower case.
func fieldNamed(t reflect.Type, key string) (reflect.StructField, bool) {
	members := membersOf(t)
	for i := range members {
		if strings.EqualFold(members[i].Name, key) {
			return members[i], true
		}
	}
	return reflect.StructField{}, false
}

// respell gives a document that has been decoded as t, with each member spelt as the SDK spells it.
// A file may use any letter case, and the guards that read its inputs must not be fooled by that.
func respell(document any, t reflect.Type) any {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch document := document.(type) {
	case []any:
		if t.Kind() != reflect.Slice {
			return document
		}
		list := make([]any, len(document))
		for i, element := range document {
			list[i] = respell(element, t.Elem())
		}
		return list
	case map[string]any:
		if document == nil || t.Kind() != reflect.Struct {
			return document
		}
		object := make(map[string]any, len(document))
		for _, key := range slices.Sorted(maps.Keys(document)) { // of two spellings, the one that decode took last
			if field, _ := fieldNamed(t, key); document[key] != nil || object[field.Name] == nil {
				object[field.Name] = respell(document[key], field.Type)
			}
		}
		return object
	}
	return document
}
