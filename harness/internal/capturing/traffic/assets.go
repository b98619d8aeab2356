package traffic

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"io"
	"sync"
	"unicode/utf8"

	"github.com/cfn-parity/cfn-parity/internal/template"
)

// maxText bounds an asset that is kept though it is no template.
const maxText = 64 << 10

// StandIn takes the place of an asset that is large or binary.
const StandIn = "A stand-in for an asset that the capture did not keep.\n"

// keptOf gives what a scenario sends in the place of some bytes.
func keptOf(data []byte) any {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return document{"base64": standInArchive()}
	}
	return keptText(data)
}

func keptText(data []byte) string {
	switch {
	case len(data) > template.MaxBytes || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0:
	case len(data) <= maxText || ParseTemplate(string(data)) != nil:
		return string(data)
	}
	return StandIn
}

// IsStandIn reports whether a member of a call has taken the place of an asset.
func IsStandIn(member any) bool {
	blob, _ := member.(document)
	return member == StandIn || blob != nil && blob["base64"] == standInArchive()
}

// standInArchive is a real one, since Lambda opens the archive that it is given.
var standInArchive = sync.OnceValue(func() string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	file, _ := archive.CreateHeader(&zip.FileHeader{Name: "stand-in.txt"}) // a buffer does not fail
	_, _ = io.WriteString(file, StandIn)
	_ = archive.Close()
	return base64.StdEncoding.EncodeToString(out.Bytes())
})

// ParseTemplate gives nil for a text that is no template.
func ParseTemplate(text string) template.Object {
	parsed, _ := template.Parse(text)
	if _, declares := parsed.Get("Resources").(template.Object); !declares {
		return nil
	}
	return parsed
}
