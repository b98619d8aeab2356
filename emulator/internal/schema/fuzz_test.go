package schema

import (
	"encoding/json"
	"testing"
)

// Whatever schema is accepted can check any properties, and names each problem.
func FuzzParse(f *testing.F) {
	f.Add(`{"properties":{"A":{"$ref":"#/definitions/D"},"B":{"pattern":"^[\\p{Alnum}\\u00e9]+\\Z"}},"primaryIdentifier":["/properties/B"],`+
		`"createOnlyProperties":["/properties/A/*/C"],"definitions":{"D":{"items":{"properties":{"C":{"oneOf":[{"$ref":"#/definitions/D"}]}}}}}}`,
		`{"A":[{"C":["x"]}],"B":"a b"}`)
	f.Fuzz(func(t *testing.T, text, document string) {
		var properties map[string]any
		parsed, _, err := Parse([]byte(text))
		if err != nil || json.Unmarshal([]byte(document), &properties) != nil {
			return
		}
		for _, problem := range parsed.Check(properties) {
			if problem.Reason == "" {
				t.Errorf("no reason at %q", problem.Path)
			}
		}
		parsed.Violations(properties) // must not panic
		parsed.Model(properties)
	})
}
