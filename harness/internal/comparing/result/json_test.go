package result

import (
	"encoding/json"
	"math"
	"testing"
)

func TestJSONKeepsPlaceholdersAndNumbersAsTheyAre(t *testing.T) {
	if got := string(JSON(map[string]any{"b": json.Number("1.10"), "a": "<any>"})); got != `{"a":"<any>","b":1.10}` {
		t.Error(got)
	}
}

func TestWhatJSONCannotHoldIsStoredAsText(t *testing.T) {
	if got := string(JSON([]any{"a", math.NaN()})); got != `"[a NaN]"` {
		t.Error(got)
	}
}
