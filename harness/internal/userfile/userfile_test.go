package userfile

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

var kind = Kind{Name: "sample", Format: 1, MaxMiB: 1}

type sample struct {
	Format int       `json:"format"`
	At     time.Time `json:"at"`
	Steps  []struct {
		Call  string `json:"call"`
		Input any    `json:"input"`
	} `json:"steps"`
}

const clean = "{\n\"format\": 1,\n\"steps\": [\n{\"call\": \"é\", \"input\": {\"n\": 1.10}}\n]\n}\n"

func TestFilesAsPeopleSaveThemReadTheSame(t *testing.T) {
	var want sample
	if _, err := kind.Decode("f", strings.NewReader(clean), &want); err != nil {
		t.Fatal(err)
	}
	if n := want.Steps[0].Input.(map[string]any)["n"]; n != json.Number("1.10") {
		t.Errorf("1.10 was read as %#v", n)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"BOM":         "\uFEFF" + clean,
		"CRLF":        strings.ReplaceAll(clean, "\n", "\r\n"),
		"blank lines": "\n\n" + clean + "\n\n",
		"UTF-16":      utf16,
		"letter case": strings.Replace(clean, "steps", "Steps", 1),
	} {
		var got sample
		if _, err := kind.Decode("f", strings.NewReader(text), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestErrorsNameThePlaceAndCause(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(clean, from, to, 1) }
	for want, text := range map[string]string{
		`f:4: unknown key "cal" (the keys here are call, input)`: edit("call", "cal"),
		`f:6: unknown key "cal"`:                                 "\n\n" + edit("call", "cal"),
		`f:4: key "n" appears twice`:                             edit(`"n"`, `"n": 0, "n"`),
		`f:4: key "Call" appears twice`:                          edit(`"input"`, `"Call"`),
		`f:4: "steps.call" must be a string (found: number)`:     edit(`"é"`, "7"),
		`f:2: this sample has format 2`:                          edit(`1,`, `2, "novel": 1,`),
		`f:2: "noon" must be a time`:                             edit(`1,`, `1, "at": "noon",`),
		`f:5: not valid JSON`:                                    edit("}}", "}},"),
		`f:7: not valid JSON`:                                    clean + "{}",
		`f:4: not UTF-8 text`:                                    edit("é", "\xe9"),
		`f:1: a sample must be an object`:                        "[]",
		`f:1: holds null`:                                        "null",
		`f:1: nested more than 200`:                              strings.Repeat("[", 5000),
		`f: the sample is empty`:                                 " \n",
		`f:2: there is no format 0`:                              edit(`1,`, `0,`),
		`f:4: more than 12500 items`:                             edit("1.10", "["+strings.Repeat("0,", 12_498)+"0]"),
		`f: larger than 1 MiB`:                                   strings.Repeat(" ", 1<<20+1),
	} {
		_, err := kind.Decode("f", strings.NewReader(text), new(sample))
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSourcePlacesLaterProblems(t *testing.T) {
	src, _ := kind.Decode("f", strings.NewReader(clean), new(sample))
	if got := src.Errorf("steps.0.call", "no such call").Error(); got != "f:4: no such call" {
		t.Error(got)
	}
}

func TestWriteReplacesAndLeavesNothingElse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file.json")
	if _, err := kind.Read(path, new(sample)); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading a missing file: %v", err)
	}
	if err := errors.Join(WriteJSON(path, "old"), WriteJSON(path, "<any>")); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	files, _ := os.ReadDir(filepath.Dir(path))
	if string(data) != "\"<any>\"\n" || len(files) != 1 {
		t.Errorf("got %q among %v", data, files)
	}
}

func TestOpaqueDocumentsAreNotCounted(t *testing.T) {
	var into struct{ Reply json.RawMessage }
	text := `{"Reply": [` + strings.Repeat("0,", 20_000) + `0]}`
	for _, opaque := range []bool{false, true} {
		k := kind
		k.Opaque = opaque
		if _, err := k.Decode("f", strings.NewReader(text), &into); (err == nil) != opaque {
			t.Errorf("opaque %t: %v", opaque, err)
		}
	}
}
