package sdkcall

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/aws/smithy-go"
)

// schemaValue lets the SDK's protocols write and read a document, as they do a generated struct.
type schemaValue struct {
	schema  *smithy.Schema
	members map[string]any
}

// Serialize takes members that have passed [check].
func (v schemaValue) Serialize(s smithy.ShapeSerializer) { write(s, v.schema, v.members) }

func write(s smithy.ShapeSerializer, schema *smithy.Schema, document any) {
	object, _ := document.(map[string]any)
	keys := slices.Sorted(maps.Keys(object))
	switch schema.Type() {
	case smithy.ShapeTypeStructure:
		s.WriteStruct(schema)
		for _, key := range keys {
			write(s, schema.Member(key), object[key])
		}
		s.CloseStruct()
	case smithy.ShapeTypeUnion:
		for _, key := range keys {
			s.WriteUnion(schema, schema.Member(key))
			write(s, schema.Member(key), object[key])
			s.CloseUnion()
		}
	case smithy.ShapeTypeMap:
		s.WriteMap(schema)
		for _, key := range keys {
			s.WriteKey(schema.MapKey(), key)
			write(s, schema.MapValue(), object[key])
		}
		s.CloseMap()
	case smithy.ShapeTypeList:
		s.WriteList(schema)
		for _, element := range document.([]any) {
			write(s, schema.ListMember(), element)
		}
		s.CloseList()
	default:
		writeScalar(s, schema, document)
	}
}

func writeScalar(s smithy.ShapeSerializer, schema *smithy.Schema, document any) {
	switch pointer, _ := scalarOf(schema, document, ""); value := pointer.(type) {
	case *string:
		s.WriteString(schema, *value)
	case *bool:
		s.WriteBool(schema, *value)
	case *int32:
		s.WriteInt32(schema, *value)
	case *int64:
		s.WriteInt64(schema, *value)
	case *float64:
		s.WriteFloat64(schema, *value)
	case *time.Time:
		s.WriteTime(schema, *value)
	case *[]byte:
		s.WriteBlob(schema, *value)
	}
}

// Deserialize adds to the members.
func (v schemaValue) Deserialize(d smithy.ShapeDeserializer) error {
	readMember := func(member *smithy.Schema) (err error) {
		v.members[member.MemberName()], err = read(d, member)
		return err
	}
	if v.schema.Type() == smithy.ShapeTypeUnion {
		return smithy.ReadUnion(d, v.schema, readMember)
	}
	return smithy.ReadStruct(d, v.schema, readMember)
}

func read(d smithy.ShapeDeserializer, schema *smithy.Schema) (any, error) {
	readUnlessNull := func(element *smithy.Schema) (any, error) {
		if null, err := d.ReadNil(element); null || err != nil {
			return nil, err
		}
		return read(d, element)
	}
	switch schema.Type() {
	case smithy.ShapeTypeStructure, smithy.ShapeTypeUnion:
		value := schemaValue{schema, map[string]any{}}
		return value.members, value.Deserialize(d)
	case smithy.ShapeTypeMap:
		object := map[string]any{}
		return object, smithy.ReadMap(d, schema, func(key string) (err error) {
			object[key], err = readUnlessNull(schema.MapValue())
			return err
		})
	case smithy.ShapeTypeList:
		list := []any{}
		err := smithy.ReadList(d, schema, func() error {
			element, err := readUnlessNull(schema.ListMember())
			list = append(list, element)
			return err
		})
		return list, err
	}
	pointer := newScalar(schema)
	err := readScalar(d, schema, pointer)
	document, _ := encode(reflect.ValueOf(pointer))
	return document, err
}

func readScalar(d smithy.ShapeDeserializer, schema *smithy.Schema, pointer any) error {
	switch value := pointer.(type) {
	case *string:
		return d.ReadString(schema, value)
	case *bool:
		return d.ReadBool(schema, value)
	case *int32:
		return d.ReadInt32(schema, value)
	case *int64:
		return d.ReadInt64(schema, value)
	case *float64:
		return d.ReadFloat64(schema, value)
	case *time.Time:
		return d.ReadTime(schema, value)
	case *[]byte:
		return d.ReadBlob(schema, value)
	}
	return fmt.Errorf("%s is of a type that cannot be read", schema.MemberName())
}
