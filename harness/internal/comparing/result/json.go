package result

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"sync"
)

// JSON encodes a document for Want, Got or a call, leaving placeholders such as
// <any> readable. A value that JSON cannot hold is stored as its text.
func JSON(document any) json.RawMessage {
	out := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(out)
	if out.Reset(); writeJSON(out, document) != nil {
		return JSON(fmt.Sprint(document))
	}
	return bytes.Clone(out.Bytes())
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// writeJSON gives the bytes that encoding/json does. Every request and reply passes
// through it, so it writes their few types itself.
func writeJSON(out *bytes.Buffer, value any) error {
	switch value := value.(type) {
	case string:
		return writeString(out, value)
	case bool:
		out.WriteString(strconv.FormatBool(value))
		return nil
	case []any:
		if value != nil {
			return writeList(out, value)
		}
	case map[string]any:
		if value != nil {
			return writeObject(out, value)
		}
	case json.Marshaler, encoding.TextMarshaler, nil:
	default:
		// A reply is a map under another name.
		if named := reflect.ValueOf(value); named.Kind() == reflect.Map && named.CanConvert(objectType) {
			return writeJSON(out, named.Convert(objectType).Interface())
		}
	}
	return writeReflected(out, value)
}

var objectType = reflect.TypeFor[map[string]any]()

func writeReflected(out *bytes.Buffer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	if err == nil {
		out.Truncate(out.Len() - len("\n"))
	}
	return err
}

func writeString(out *bytes.Buffer, text string) error {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return writeReflected(out, text)
		}
	}
	out.WriteByte('"')
	out.WriteString(text)
	return out.WriteByte('"')
}

func writeList(out *bytes.Buffer, list []any) error {
	out.WriteByte('[')
	for i, element := range list {
		if i > 0 {
			out.WriteByte(',')
		}
		if err := writeJSON(out, element); err != nil {
			return err
		}
	}
	return out.WriteByte(']')
}

func writeObject(out *bytes.Buffer, object map[string]any) error {
	keys := make([]string, 0, 24)
	for key := range object {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	out.WriteByte('{')
	for i, key := range keys {
		if i > 0 {
			out.WriteByte(',')
		}
		_ = writeString(out, key) // any string can be encoded
		out.WriteByte(':')
		if err := writeJSON(out, object[key]); err != nil {
			return err
		}
	}
	return out.WriteByte('}')
}
