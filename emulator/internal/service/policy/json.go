package policy

import (
	"bytes"
	"encoding/json"
	"slices"
)

const anyone = "*"

// values is a member that may be one value or a list. Numbers and booleans are read as their text.
type values []string

func (v *values) UnmarshalJSON(data []byte) error {
	var items []json.RawMessage
	if err := json.Unmarshal(asList(data), &items); err != nil {
		return err
	}
	*v = make(values, len(items))
	for i, item := range items {
		switch item[0] {
		case '"':
			if err := json.Unmarshal(item, &(*v)[i]); err != nil {
				return err
			}
		case '{', '[', 'n':
			return errSyntax
		default:
			(*v)[i] = string(item)
		}
	}
	return nil
}

func (v values) MarshalJSON() ([]byte, error) {
	if len(v) == 1 {
		return json.Marshal(v[0])
	}
	return json.Marshal([]string(v))
}

// statements may be written as one statement, and is always given back as a list.
type statements []Statement

func (s *statements) UnmarshalJSON(data []byte) error {
	// encoding/json would take a member's name in any case, and AWS does not.
	var written []map[string]json.RawMessage
	if err := json.Unmarshal(asList(data), &written); err != nil {
		return err
	}
	for _, members := range written {
		for name := range members {
			if name == "" || name[0] > 'Z' {
				return errSyntax
			}
		}
	}
	return decodeStrictly(asList(data), (*[]Statement)(s))
}

// principal maps a kind, such as "Service", to names. A bare "*" is kept under the key "*".
type principal map[string]values

func (p *principal) UnmarshalJSON(data []byte) error {
	if string(data) == `"*"` {
		*p = principal{anyone: {anyone}}
		return nil
	}
	return json.Unmarshal(data, (*map[string]values)(p))
}

func (p principal) MarshalJSON() ([]byte, error) {
	if p[anyone] != nil {
		return json.Marshal(anyone)
	}
	return json.Marshal(map[string]values(p))
}

func asList(data []byte) []byte {
	if data[0] == '[' {
		return data
	}
	return slices.Concat([]byte("["), data, []byte("]"))
}

func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
