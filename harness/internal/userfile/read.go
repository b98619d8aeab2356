package userfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxDepth is how deeply objects and lists may nest in any file.
const MaxDepth = 200

// Kind describes one type of file.
type Kind struct {
	// Name is what messages call it, such as "snapshot".
	Name string
	// Format is the newest value of the top-level "format" key that this
	// release understands. A file without that key is not refused here.
	Format int
	// MaxMiB is the size above which a file is refused.
	MaxMiB int64
	// Opaque says that the documents in the file, its json.RawMessage fields, are
	// only kept and shown. They are then neither checked nor counted as items.
	Opaque bool
}

// maxItems bounds the elements of lists and the members of free-form objects. Each
// takes hundreds of bytes once it is decoded and compared, however short it is.
func (k Kind) maxItems() int64 { return min(k.MaxMiB*12_500, 500_000) }

// Read decodes the file at path into the value that into points to. A key that
// the value's type lacks is an error. Numbers in untyped fields become [json.Number].
// For a missing file, errors.Is(err, fs.ErrNotExist) holds.
func (k Kind) Read(path string, into any) (Source, error) {
	f, err := os.Open(path)
	if err != nil {
		return Source{}, unreadable(path, err)
	}
	defer f.Close()
	source, err := k.Decode(path, f, into)
	if err != nil {
		if other := ContentOf(path); other != Unknown && string(other) != k.Name {
			return source, &Error{File: path, Err: fmt.Errorf("this is a %s, not a %s", other, k.Name)}
		}
	}
	return source, err
}

// Decode is [Kind.Read] for a file that is already open. Messages call it name.
func (k Kind) Decode(name string, r io.Reader, into any) (Source, error) {
	text, err := k.readText(name, r)
	if err != nil {
		return Source{}, err
	}
	src := Source{file: name, text: text}
	if err := src.checkSyntax(k); err != nil {
		return src, err
	}
	root := gjson.ParseBytes(text)
	switch format := root.Get("format"); {
	case root.Type == gjson.Null:
		return src, src.errorAt(root.Index, "holds null, not a %s", k.Name)
	case format.Type == gjson.Number && format.Num > float64(k.Format):
		return src, src.errorAt(format.Index, "this %s has format %s, and this release reads up to format %d: upgrade parity", k.Name, format.Raw, k.Format)
	case format.Type == gjson.Number && format.Num < 1:
		return src, src.errorAt(format.Index, "there is no format %s: the first is 1", format.Raw)
	}
	keys := keyChecker{Source: src, kind: k}
	if err := keys.check(root, reflect.TypeOf(into)); err != nil {
		return src, err
	}
	if k.Opaque { // it has no untyped fields, and a decoder would hold two more copies
		return src, src.explain(k, json.Unmarshal(text, into))
	}
	dec := json.NewDecoder(bytes.NewReader(text))
	dec.UseNumber()
	return src, src.explain(k, dec.Decode(into))
}

// NameOf is what a message calls a path that [Kind.ReadText] was given.
func NameOf(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// ReadText reads a file that is not ours to parse, as UTF-8. Its name may be - for standard input.
func (k Kind) ReadText(path string) ([]byte, error) {
	if path == "-" {
		return k.readText(NameOf(path), os.Stdin)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer f.Close()
	return k.readText(path, f)
}

func (k Kind) readText(name string, r io.Reader) ([]byte, error) {
	limit := k.MaxMiB << 20
	var text bytes.Buffer
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			text.Grow(int(min(info.Size(), limit)) + 2*bytes.MinRead)
		}
	}
	if _, err := text.ReadFrom(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), limit+1)); err != nil {
		return nil, unreadable(name, err)
	}
	if int64(text.Len()) > limit {
		return nil, &Error{File: name, Err: fmt.Errorf("larger than %d MiB, the limit for a %s", k.MaxMiB, k.Name)}
	}
	return text.Bytes(), nil
}

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{File: name, Err: err}
}
