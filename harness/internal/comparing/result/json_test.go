package result

import (
	"bytes"
	"encoding/json"
	"math"
	"testing"
)

func FuzzJSONAgreesWithEncodingJSON(f *testing.F) {
	f.Add(`{"b": [1.10, true, null, {}, []], "a\"": "<any> é\u2028\n\\"}`)
	f.Add("\xff\x7f")
	f.Fuzz(func(t *testing.T, text string) {
		var parsed any
		_ = json.Unmarshal([]byte(text), &parsed) // text that is not JSON still serves as a key and a value
		type named map[string]any
		document := []any{parsed, named{text: nil}, named(nil), map[string]any{text: text}, []any(nil), map[string]any(nil), json.Number("1.10")}
		var want bytes.Buffer
		if err := writeReflected(&want, document); err != nil {
			t.Fatal(err)
		}
		if got := JSON(document); !bytes.Equal(got, want.Bytes()) {
			t.Errorf("got %s, want %s", got, want.Bytes())
		}
	})
}

func TestWhatJSONCannotHoldIsStoredAsText(t *testing.T) {
	if got := string(JSON([]any{"a", math.NaN()})); got != `"[a NaN]"` {
		t.Error(got)
	}
}
