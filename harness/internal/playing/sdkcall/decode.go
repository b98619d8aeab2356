package sdkcall

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"
)

// decode fills v, which is at path in an SDK input, from a document.
func decode(document any, v reflect.Value, path string) error {
	if document == nil {
		return nil
	}
	switch v.Type() {
	case reflect.TypeFor[[]byte](), reflect.TypeFor[io.Reader]():
		return decodeBlob(document, v, path)
	case reflect.TypeFor[time.Time]():
		return decodeScalar(document, v, path)
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return decode(document, v.Elem(), path)
	case reflect.Struct, reflect.Map:
		return decodeObject(document, v, path)
	case reflect.Slice:
		return decodeList(document, v, path)
	case reflect.Interface:
		return badInput(path, "is a union or a free-form document, which only a scenario in Go can send")
	default:
		return decodeScalar(document, v, path)
	}
}

func decodeObject(document any, v reflect.Value, path string) error {
	object, ok := document.(map[string]any)
	if !ok {
		return badInput(path, "must be an object")
	}
	if v.Kind() == reflect.Map {
		v.Set(reflect.MakeMap(v.Type()))
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if err := decodeMember(object[key], v, key, path); err != nil {
			return err
		}
	}
	return nil
}

func decodeMember(document any, parent reflect.Value, key, path string) error {
	if parent.Kind() == reflect.Map {
		element := reflect.New(parent.Type().Elem()).Elem()
		err := decode(document, element, path+"."+key)
		parent.SetMapIndex(reflect.ValueOf(key).Convert(parent.Type().Key()), element)
		return err
	}
	field, found := fieldNamed(parent.Type(), key)
	if !found {
		return noMember(path, key)
	}
	return decode(document, parent.FieldByIndex(field.Index), path+"."+key)
}

// InputError says that a member of an input is unknown, or of the wrong type.
type InputError struct {
	// Path leads to the member: "input.Tags.0.Key".
	Path    string
	message string
}

func (e *InputError) Error() string { return e.message }

func badInput(path, format string, args ...any) error {
	return &InputError{Path: path, message: path + " " + fmt.Sprintf(format, args...)}
}

func noMember(path, key string) error {
	return &InputError{Path: path + "." + key, message: fmt.Sprintf("%s has no member %q", path, key)}
}

func decodeList(document any, v reflect.Value, path string) error {
	list, ok := document.([]any)
	if !ok {
		return badInput(path, "must be a list")
	}
	v.Set(reflect.MakeSlice(v.Type(), len(list), len(list)))
	for i, element := range list {
		if err := decode(element, v.Index(i), path+"."+strconv.Itoa(i)); err != nil {
			return err
		}
	}
	return nil
}

func decodeScalar(document any, v reflect.Value, path string) error {
	if text, ok := document.(string); ok && v.Kind() == reflect.String {
		v.SetString(text)
		return nil
	}
	data, err := json.Marshal(document)
	if err == nil {
		err = json.Unmarshal(data, v.Addr().Interface())
	}
	if err != nil {
		return badInput(path, "must be %s, not %s", describeScalar(v), data)
	}
	return nil
}

func describeScalar(v reflect.Value) string {
	switch {
	case v.Kind() == reflect.String:
		return "a string"
	case v.Kind() == reflect.Bool:
		return "true or false"
	case v.CanInt():
		return "a whole number"
	case v.CanFloat():
		return "a number"
	default:
		return "a time such as 2006-01-02T15:04:05Z"
	}
}

func decodeBlob(document any, v reflect.Value, path string) error {
	data, ok := blobOf(document)
	if !ok {
		return badInput(path, `must be text, or {"base64": "…"}`)
	}
	if v.Kind() == reflect.Slice {
		v.SetBytes(data)
	} else {
		v.Set(reflect.ValueOf(bytes.NewReader(data)))
	}
	return nil
}

func blobOf(document any) ([]byte, bool) {
	if text, ok := document.(string); ok {
		return []byte(text), true
	}
	object, _ := document.(map[string]any)
	encoded, ok := object["base64"].(string)
	data, err := base64.StdEncoding.DecodeString(encoded)
	return data, ok && err == nil
}
