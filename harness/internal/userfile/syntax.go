package userfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

func (s Source) checkSyntax(k Kind) error {
	if len(bytes.TrimSpace(s.text)) == 0 {
		return &Error{File: s.file, Err: fmt.Errorf("the %s is empty", k.Name)}
	}
	if !utf8.Valid(s.text) || bytes.IndexByte(s.text, 0) >= 0 {
		at := bytes.IndexAny(s.text, "\x00\uFFFD")
		return s.errorAt(at, "not UTF-8 text: save the %s as UTF-8", k.Name)
	}
	if at := tooDeep(s.text, MaxDepth); at >= 0 {
		return s.errorAt(at, "nested more than %d levels deep", MaxDepth)
	}
	if gjson.ValidBytes(s.text) {
		return nil
	}
	// gjson is quick, but only the standard decoder says what is wrong.
	return s.explain(k, json.Unmarshal(s.text, new(json.RawMessage)))
}

// tooDeep returns the offset at which JSON nests more deeply than limit, or -1.
func tooDeep(text []byte, limit int) int {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' {
				i++
			}
		case c == '{' || c == '[':
			if depth++; depth > limit {
				return i
			}
		case c == '}' || c == ']':
			depth--
		}
	}
	return -1
}

// explain rewords an error of the standard decoder, which speaks of Go types.
func (s Source) explain(k Kind, err error) error {
	if err == nil {
		return nil
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return s.errorAt(max(int(syntax.Offset)-1, 0), "not valid JSON: %v", syntax)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		subject := "a " + k.Name
		if wrong.Field != "" {
			subject = fmt.Sprintf("%q", wrong.Field)
		}
		return s.errorAt(int(wrong.Offset), "%s must be %s (found: %s)", subject, describe(wrong.Type), wrong.Value)
	}
	if wrong, ok := errors.AsType[*time.ParseError](err); ok {
		at := bytes.Index(s.text, []byte(`"`+wrong.Value+`"`))
		return s.errorAt(max(at, 0), "%q must be a time such as 2026-01-31T12:00:00Z", wrong.Value)
	}
	return &Error{File: s.file, Err: err}
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float32, reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}
