package template

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

const (
	// MaxBytes is AWS's limit on a template read from S3.
	MaxBytes = 1_000_000
	// maxDepth is this emulator's limit on nesting. AWS's own samples stay under 25.
	maxDepth = 100
)

// Parse reads a template written in JSON or YAML.
func Parse(body string) (Object, error) {
	document, err := parse(body, &yamlReader{})
	if err != nil {
		return nil, err
	}
	object, isObject := document.(Object)
	if !isObject {
		return nil, FormatError("unsupported structure.")
	}
	return object, nil
}

// ParseSnippet reads what AWS::Include brings in. Unlike a template, a snippet may use YAML's
// aliases and merge keys, and may not use the short forms of functions.
func ParseSnippet(body string) (any, error) {
	return parse(body, &yamlReader{snippet: true})
}

func parse(body string, reader *yamlReader) (any, error) {
	if len(body) > MaxBytes {
		return nil, apierr.Validation("Template may not exceed %d bytes in size.", MaxBytes)
	}
	body = strings.TrimPrefix(body, "\ufeff")
	if !strings.HasPrefix(strings.TrimSpace(body), "{") {
		if !reader.snippet {
			if document, read := readPlainYAML(body); read {
				return document, nil
			}
		}
		return reader.read(body)
	}
	if json.Valid([]byte(body)) {
		return fromJSON(gjson.Parse(body), 0)
	}
	// AWS takes what is nearly JSON, such as an unquoted word, as long as it is YAML.
	if document, err := reader.read(body); err == nil {
		return document, nil
	}
	return nil, malformedJSON(body)
}

// malformedJSON gives the place just after the offending character, as AWS does.
func malformedJSON(body string) error {
	read := body
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(body), new(json.RawMessage))); ok {
		read = body[:syntax.Offset]
	}
	lastLine := read[strings.LastIndexByte(read, '\n')+1:]
	return FormatError("JSON not well-formed. (line %d, column %d)", strings.Count(read, "\n")+1, utf8.RuneCountInString(lastLine)+1)
}

func tooDeep() error {
	return FormatError("the template is nested more than %d levels deep, which is this emulator's limit", maxDepth)
}

func fromJSON(value gjson.Result, depth int) (any, error) {
	switch {
	case depth > maxDepth:
		return nil, tooDeep()
	case value.Type == gjson.Number:
		return json.Number(value.Raw), nil
	case value.Type != gjson.JSON:
		return value.Value(), nil
	}
	isList := value.IsArray()
	list, members := []any{}, []Member{}
	for key, child := range value.ForEach {
		converted, err := fromJSON(child, depth+1)
		switch {
		case err != nil:
			return nil, err
		case isList:
			list = append(list, converted)
		default:
			members = append(members, Member{key.Str, converted})
		}
	}
	if isList {
		return list, nil
	}
	return Merge(members), nil
}
