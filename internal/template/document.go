package template

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Object is a JSON object that keeps the order in which it was written. Its keys are unique.
type Object []Member

// Member is one key of an Object, with its value.
type Member struct {
	Key   string
	Value any
}

// Get returns the value of key, or nil.
func (o Object) Get(key string) any {
	for _, member := range o {
		if member.Key == key {
			return member.Value
		}
	}
	return nil
}

// Merge returns an Object of members, which it takes over. Of two with one key, the later value
// stands in the earlier place.
func Merge(members []Member) Object {
	if len(members) <= fewMembers && !repeatsKey(members) {
		return members
	}
	merged := members[:0]
	places := make(map[string]int, len(members))
	for _, member := range members {
		if place, seen := places[member.Key]; seen {
			merged[place] = member
			continue
		}
		places[member.Key] = len(merged)
		merged = append(merged, member)
	}
	return merged
}

// fewMembers is how many keys are quicker to compare in pairs than to put in a map.
const fewMembers = 24

func repeatsKey(members []Member) bool {
	for i, member := range members {
		if slices.ContainsFunc(members[:i], func(earlier Member) bool { return earlier.Key == member.Key }) {
			return true
		}
	}
	return false
}

// JSON writes a document compactly and, like AWS, without escaping <, > and &. It also takes
// whatever package json does, provided that has no Object inside it.
func JSON(document any) string {
	var w jsonWriter
	w.encoder = json.NewEncoder(&w.Buffer)
	w.encoder.SetEscapeHTML(false)
	w.write(document)
	return w.String()
}

type jsonWriter struct {
	bytes.Buffer
	encoder *json.Encoder
}

func (w *jsonWriter) write(value any) {
	switch value := value.(type) {
	case Object:
		w.sequence('{', '}', len(value), func(i int) {
			w.write(value[i].Key)
			w.WriteByte(':')
			w.write(value[i].Value)
		})
	case []any:
		w.sequence('[', ']', len(value), func(i int) { w.write(value[i]) })
	default:
		if w.encoder.Encode(value) == nil {
			w.Truncate(w.Len() - len("\n"))
		}
	}
}

func (w *jsonWriter) sequence(opening, closing byte, count int, writeItem func(i int)) {
	w.WriteByte(opening)
	for i := range count {
		if i > 0 {
			w.WriteByte(',')
		}
		writeItem(i)
	}
	w.WriteByte(closing)
}

// Text returns a scalar as the string that CloudFormation makes of it.
func Text(value any) (text string, isScalar bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case json.Number:
		return string(value), true
	case bool:
		return strconv.FormatBool(value), true
	default:
		return "", false
	}
}

// Texts returns a list of scalars as strings.
func Texts(value any) ([]string, bool) {
	list, isList := value.([]any)
	texts := make([]string, len(list))
	for i, item := range list {
		var isScalar bool
		if texts[i], isScalar = Text(item); !isScalar {
			return nil, false
		}
	}
	return texts, isList
}

// List returns strings as a document's list.
func List(texts []string) []any {
	list := make([]any, len(texts))
	for i, text := range texts {
		list[i] = text
	}
	return list
}

// FormatError is AWS's refusal of a template's structure.
func FormatError(format string, args ...any) error {
	return apierr.Validation("Template format error: "+format, args...)
}

// Bracket writes names as AWS's messages list them.
func Bracket(names []string) string { return "[" + strings.Join(names, ", ") + "]" }
