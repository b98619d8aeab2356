package pattern

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// Decode reads a JSON document, keeping its numbers as they are written.
func Decode(raw []byte) (any, error) {
	var doc any
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	err := decoder.Decode(&doc)
	return doc, err
}

// Select returns the part of doc at a gjson path, or [Absent].
func Select(doc any, path string) any {
	if path == "" || IsAbsent(doc) {
		return doc
	}
	// Most paths only name members, and need no trip through JSON.
	if object, ok := doc.(map[string]any); ok && !strings.ContainsAny(path, `\*?|#@![{`) {
		name, rest, _ := strings.Cut(path, ".")
		if member, found := object[name]; found {
			return Select(member, rest)
		}
		return Absent{}
	}
	part, err := Decode([]byte(gjson.GetBytes(result.JSON(doc), path).Raw))
	if err != nil {
		return Absent{}
	}
	return part
}

// AsObject returns the object that value is, or that it holds as JSON text.
func AsObject(value any) (map[string]any, bool) {
	if text, ok := value.(string); ok && strings.HasPrefix(text, "{") && json.Valid([]byte(text)) {
		value, _ = Decode([]byte(text))
	}
	object, ok := value.(map[string]any)
	return object, ok
}

// Objects returns the elements of doc, if it is a list of objects only.
func Objects(doc any) ([]map[string]any, bool) {
	list, ok := doc.([]any)
	objects := make([]map[string]any, len(list))
	for i, element := range list {
		if objects[i], ok = element.(map[string]any); !ok {
			return nil, false
		}
	}
	return objects, ok
}

// Text returns a member of an object if it is a string, and otherwise "".
func Text(object map[string]any, member string) string {
	text, _ := object[member].(string)
	return text
}
