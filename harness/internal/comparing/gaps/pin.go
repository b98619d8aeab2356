package gaps

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// Pin is one known difference, with the target's wrong value as a pattern.
type Pin struct {
	// Step or Key, as the difference has them. A pin with a step fits by that alone,
	// as every pin of format 1 does.
	Step string          `json:"step,omitempty"`
	Key  string          `json:"key,omitempty"`
	Path string          `json:"path,omitempty"`
	Kind result.Kind     `json:"kind"`
	Got  json.RawMessage `json:"got,omitempty"`
	// Blocked says that a broken basic stops the scenario here. Such a pin excuses nothing and
	// is never stale: it only tells what lies beyond it. See [Entry.Reveal].
	Blocked bool   `json:"blocked,omitempty"`
	Reason  string `json:"reason,omitempty"`
	Link    string `json:"link,omitempty"`

	// cause is nil for a pin that the file keeps in an entry.
	cause     *cause
	operation string
}

func pinOf(d *result.Difference) Pin {
	pin := Pin{Step: d.Step, Path: d.Path, Kind: d.Kind, Got: d.Pinned(), operation: d.Operation}
	if d.Key != "" {
		pin.Step, pin.Key = "", d.Key
	}
	return pin
}

// String says where the pin is.
func (p Pin) String() string { return strings.TrimSpace(cmp.Or(p.Key, p.Step) + " " + p.Path) }

func (p Pin) flaky() bool { return p.cause != nil && p.cause.Flaky }

func (p Pin) place() result.Place {
	return result.Difference{Step: p.Step, Key: p.Key, Path: p.Path, Kind: p.Kind}.Place()
}

// coversSurplus reports whether the pin stands for any number of extra elements
// in a list, whatever they hold.
func (p Pin) coversSurplus() bool {
	return p.Kind == result.Extra && p.Got == nil && strings.HasSuffix("."+p.Path, "."+result.AnyIndex)
}

func (p Pin) sameIndexes(d *result.Difference) bool { return p.Path == d.Path && p.equals(d) }

func (p Pin) equals(d *result.Difference) bool {
	return readable.Value(p.Got) == readable.Value(d.Pinned())
}

func (p Pin) fits(d *result.Difference) bool {
	return pattern.FitsJSON(p.Got, d.Got) && (!placeholder().Match(p.Got) || pattern.FitsJSON([]byte(shaped(string(p.Got))), d.Got))
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<([\w-]+):\d+>`) })

// shaped gives the placeholders of format 1, which fit any text, the shape that their kinds imply.
func shaped(text string) string {
	return placeholder().ReplaceAllStringFunc(text, func(hole string) string {
		switch kind := placeholder().FindStringSubmatch(hole)[1]; kind {
		case "stack-id", "change-set-id":
			return pattern.AnyID
		case "uuid":
			return pattern.AnyUUID
		case "hex":
			return pattern.AnyHex
		}
		return hole
	})
}

// renewed gives a pin that fits a difference in today's form: by its key, and with
// the value's shape in place of placeholders. What people wrote on it stays.
func (p Pin) renewed(d *result.Difference) Pin {
	fresh := pinOf(d)
	p.Step, p.Key, p.operation = fresh.Step, fresh.Key, fresh.operation
	if placeholder().Match(p.Got) && !placeholder().Match(fresh.Got) {
		p.Got = fresh.Got
	}
	return p
}
