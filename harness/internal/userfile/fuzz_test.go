package userfile

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{clean, `{"steps": [{"input": {"a": 1, "a": 2}}]}`, `{"steps": "\"[{"}`, "\xff\xfe{\x00}\x00", "[", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		source, err := kind.Decode("f", strings.NewReader(text), new(sample))
		if _, placed := errors.AsType[*Error](err); err != nil && !placed {
			t.Errorf("%v does not name the file", err)
		}
		if err == nil && !json.Valid(source.text) {
			t.Errorf("%q was accepted", text)
		}
	})
}
