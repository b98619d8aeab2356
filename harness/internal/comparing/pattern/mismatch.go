package pattern

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// Absent stands where a document has no value at all, which is not null.
type Absent struct{}

// Mismatch is one place where a reply differs from a pattern.
type Mismatch struct {
	// Path is the place within the matched value, in gjson syntax; empty for the
	// value itself. An index is the reply's, or for a missing element the pattern's.
	Path string
	// Kind is one of the kinds for which [result.Kind.InReply] holds.
	Kind result.Kind
	// Want is the pattern there, as written, and Got the reply's value. Either
	// may be [Absent].
	Want, Got any
	// Message says, for a wrong id, what the placeholder stands for.
	Message string

	at path
}

// Difference starts the record of a mismatch. The caller adds the step, the
// operation and the evidence.
func (m Mismatch) Difference() result.Difference {
	d := result.Difference{Path: m.Path, Kind: m.Kind, Message: m.Message}
	if !IsAbsent(m.Want) {
		d.Want = result.JSON(m.Want)
	}
	if !IsAbsent(m.Got) {
		d.Got = result.JSON(m.Got)
	}
	return d
}

// IsAbsent reports whether value is [Absent].
func IsAbsent(value any) bool {
	_, absent := value.(Absent)
	return absent
}

func mismatch(at path, kind result.Kind, want, got any) []Mismatch {
	return []Mismatch{{Path: at.String(), Kind: kind, Want: want, Got: got, at: at}}
}

// A path leads into a reply.
type path []step

type step struct {
	isElement bool
	key       string
	index     int
	// label is how the step is shown. For a key that holds a generated name it is
	// the pattern's key, which is the same on every run.
	label string
}

func (p path) member(key, label string) path {
	return append(slices.Clip(p), step{key: key, label: gjson.Escape(label)})
}

func (p path) query(query string) path { return append(slices.Clip(p), step{key: query, label: query}) }

func (p path) element(index, label int) path {
	return append(slices.Clip(p), step{isElement: true, index: index, label: strconv.Itoa(label)})
}

func (p path) String() string {
	labels := make([]string, len(p))
	for i, s := range p {
		labels[i] = s.label
	}
	return strings.Join(labels, ".")
}
