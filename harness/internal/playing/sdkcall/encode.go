package sdkcall

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Document turns an SDK value, or any plain Go value, into a document. It
// reports false for what stands for an absent member: a nil pointer, slice or
// map, and an empty enum.
func Document(value any) (any, bool) {
	if text, ok := value.(string); ok {
		return text, true
	}
	return encode(reflect.ValueOf(value))
}

func encode(v reflect.Value) (any, bool) {
	switch v.Kind() {
	case reflect.Invalid:
		return nil, false
	case reflect.Interface:
		return encodeInterface(v)
	case reflect.Pointer:
		return encode(v.Elem())
	case reflect.Struct:
		return encodeStruct(v), true
	case reflect.Slice:
		return encodeSlice(v), !v.IsNil()
	case reflect.Map:
		object := make(map[string]any, v.Len())
		for key, element := range v.Seq2() {
			object[key.String()], _ = encode(element)
		}
		return object, !v.IsNil()
	case reflect.String:
		if v.Type() == reflect.TypeFor[json.Number]() {
			return json.Number(v.String()), true
		}
		return v.String(), v.Len() > 0 || v.Type() == reflect.TypeFor[string]()
	case reflect.Bool:
		return v.Bool(), true
	case reflect.Float32, reflect.Float64:
		return json.Number(strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits())), true
	default:
		return json.Number(fmt.Sprint(v.Interface())), true
	}
}

func encodeStruct(v reflect.Value) any {
	if v.Type() == reflect.TypeFor[time.Time]() {
		return v.Interface().(time.Time).UTC().Format(time.RFC3339Nano)
	}
	object := map[string]any{}
	for _, field := range membersOf(v.Type()) {
		if member, present := encode(v.Field(field.Index[0])); present {
			object[field.Name] = member
		}
	}
	return object
}

func encodeSlice(v reflect.Value) any {
	if v.Type().Elem().Kind() == reflect.Uint8 {
		return encodeBlob(v.Bytes())
	}
	list := make([]any, v.Len())
	for i := range list {
		list[i], _ = encode(v.Index(i))
	}
	return list
}

func encodeBlob(data []byte) any {
	if utf8.Valid(data) {
		return string(data)
	}
	return map[string]any{"base64": base64.StdEncoding.EncodeToString(data)}
}

// encodeInterface handles the SDK's three uses of an interface: a stream, a
// free-form document, and a union.
func encodeInterface(v reflect.Value) (any, bool) {
	if v.IsNil() {
		return nil, false
	}
	switch value := v.Interface().(type) {
	case io.Reader:
		// Both request and reply bodies are in memory by now, so this cannot fail.
		data, _ := io.ReadAll(value)
		if seeker, ok := value.(io.Seeker); ok {
			_, _ = seeker.Seek(0, io.SeekStart)
		}
		return encodeBlob(data), true
	case interface{ MarshalSmithyDocument() ([]byte, error) }:
		data, err := value.MarshalSmithyDocument()
		if err != nil {
			return nil, false
		}
		return ParseJSON(data)
	}
	// A variant of the union T is the struct TMemberName, with one field, Value.
	if variant := reflect.Indirect(v.Elem()); variant.Kind() == reflect.Struct {
		if name, found := strings.CutPrefix(variant.Type().Name(), v.Type().Name()+"Member"); found {
			member, _ := encode(variant.FieldByName("Value"))
			return map[string]any{name: member}, true
		}
	}
	return encode(v.Elem())
}

// ParseJSON reads a document, and reports whether data was JSON.
func ParseJSON(data []byte) (any, bool) {
	if !json.Valid(data) {
		return nil, false
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var document any
	err := decoder.Decode(&document)
	return document, err == nil
}
