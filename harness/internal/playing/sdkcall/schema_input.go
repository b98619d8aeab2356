package sdkcall

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/traits"
)

// check refuses a document that does not fit a schema. It gives it with each member spelt as the API spells it.
func check(schema *smithy.Schema, document any, path string) (respelt any, err error) {
	switch kind := schema.Type(); kind {
	case smithy.ShapeTypeStructure, smithy.ShapeTypeUnion, smithy.ShapeTypeMap:
		object, ok := document.(map[string]any)
		members, err := checkMembers(schema, object, path)
		switch {
		case err != nil:
			return nil, err
		case kind == smithy.ShapeTypeUnion && len(members) != 1: // a member that is null has been left out
			return nil, badInput(path, "must be an object with one member, which names its type")
		case !ok:
			return nil, badInput(path, "must be an object")
		}
		return members, nil
	case smithy.ShapeTypeList:
		list, ok := document.([]any)
		if !ok {
			return nil, badInput(path, "must be a list")
		}
		list = slices.Clone(list)
		for i := range list {
			if list[i], err = check(schema.ListMember(), list[i], path+"."+strconv.Itoa(i)); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	_, err = scalarOf(schema, document, path)
	return document, err
}

func checkMembers(schema *smithy.Schema, object map[string]any, path string) (respelt map[string]any, err error) {
	respelt = make(map[string]any, len(object))
	for _, key := range slices.Sorted(maps.Keys(object)) {
		name, member := key, schema.MapValue()
		if member == nil {
			if member = memberNamed(schema, key); member == nil {
				return nil, noMember(path, key)
			}
			name = member.MemberName()
		}
		if object[key] == nil {
			continue
		}
		if respelt[name], err = check(member, object[key], path+"."+key); err != nil {
			return nil, err
		}
	}
	return respelt, nil
}

// memberNamed ignores case, as fieldNamed does. It gives nil if there is no such member.
func memberNamed(schema *smithy.Schema, key string) *smithy.Schema {
	if schema == nil {
		return nil
	}
	for name, member := range schema.Members() {
		if strings.EqualFold(name, key) {
			return member
		}
	}
	return nil
}

// scalarOf gives a pointer to the document as the Go type that the SDK has for the schema.
func scalarOf(schema *smithy.Schema, document any, path string) (pointer any, err error) {
	if pointer = newScalar(schema); pointer == nil {
		return nil, badInput(path, "is of a type that cannot be sent")
	}
	return pointer, decode(document, reflect.ValueOf(pointer).Elem(), path)
}

func newScalar(schema *smithy.Schema) any {
	switch schema.Type() {
	case smithy.ShapeTypeString, smithy.ShapeTypeEnum:
		return new(string)
	case smithy.ShapeTypeBoolean:
		return new(bool)
	case smithy.ShapeTypeInteger, smithy.ShapeTypeIntEnum:
		return new(int32)
	case smithy.ShapeTypeLong:
		return new(int64)
	case smithy.ShapeTypeDouble:
		return new(float64)
	case smithy.ShapeTypeTimestamp:
		return new(time.Time)
	case smithy.ShapeTypeBlob:
		return new([]byte)
	}
	return nil
}

// requireLabels refuses an input that lacks a part of the URL's path. The target judges all else that is required.
func requireLabels(schema *smithy.Schema, input map[string]any) error {
	if schema == nil {
		return nil
	}
	for name, member := range schema.Members() {
		if _, isLabel := smithy.SchemaTrait[*traits.HTTPLabel](member); isLabel && input[name] == nil {
			return fmt.Errorf("the input needs %s", name)
		}
	}
	return nil
}
