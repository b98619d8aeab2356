package gaps

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/userfile"
)

// format 2 added the keys of pins, "causes", "invariants", and what "seen" has besides "suites".
const format = 2

var fileKind = userfile.Kind{Name: "known-gaps file", Format: format, MaxMiB: 64}

// File is a known-gaps file. Once it is open, the entry of a scenario has every pin that
// is about it, those of the causes too.
type File struct {
	Path string
	document
	// flakyPins has the pins of flaky causes, which may show in any scenario.
	flakyPins map[sign][]Pin
}

type document struct {
	Format      int               `json:"format"`
	Target      string            `json:"target"`
	Unsupported []signature       `json:"unsupported,omitempty"`
	Causes      map[string]*cause `json:"causes,omitempty"`
	Invariants  map[string]*Entry `json:"invariants,omitempty"`
	Scenarios   map[string]*Entry `json:"scenarios"`
	Seen        seen              `json:"seen,omitzero"`
}

// Entry is all that the file says of one scenario, or of one finding of an invariant.
type Entry struct {
	// Reason and Link are what people add, and updates keep.
	Reason string `json:"reason"`
	Link   string `json:"link"`
	Skip   bool   `json:"skip,omitempty"`
	// NeedsFixing accepts any difference, where Differences accepts only its own.
	NeedsFixing bool     `json:"needsFixing,omitempty"`
	Flaky       bool     `json:"flaky,omitempty"`
	Ignore      []Ignore `json:"ignore,omitempty"`
	Differences []Pin    `json:"differences,omitempty"`

	flakyPins map[sign][]Pin
}

// ExpectsDifferences reports whether the entry does more than skip or ignore.
func (e *Entry) ExpectsDifferences() bool {
	return e != nil && (e.NeedsFixing || e.Flaky || len(e.Differences)+len(e.flakyPins) > 0)
}

// OnlyBlocked reports whether the entry does no more than say where a broken basic stops the scenario.
func (e *Entry) OnlyBlocked() bool {
	return e != nil && !e.NeedsFixing && !e.Flaky && len(e.binding()) == 0
}

// binding gives the pins that the scenario is held to.
func (e *Entry) binding() []Pin {
	return slices.DeleteFunc(slices.Clone(e.Differences), func(p Pin) bool { return p.Blocked })
}

func (e *Entry) empty() bool { return !e.ExpectsDifferences() && !e.Skip && len(e.Ignore) == 0 }

// Ignore leaves a JSONPath out of a scenario's snapshots.
type Ignore struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Open reads the file of the named target. It need not exist if it is about to
// be updated.
func Open(path, target string, updating bool) (*File, error) {
	f := &File{Path: path}
	source, err := fileKind.Read(path, &f.document)
	switch {
	case errors.Is(err, fs.ErrNotExist) && updating:
		f.Format, f.Target = format, target
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w (add --update-gaps to create it)", err)
	case err != nil:
		return nil, err
	}
	if err := f.validate(source, target); err != nil {
		return nil, err
	}
	if f.Scenarios == nil {
		f.Scenarios = map[string]*Entry{}
	}
	if f.Invariants == nil {
		f.Invariants = map[string]*Entry{}
	}
	if f.Causes == nil {
		f.Causes = map[string]*cause{}
	}
	f.spread()
	f.Seen.complete()
	return f, nil
}

// IsOld reports whether the file is in an earlier format, which an update converts.
func (f *File) IsOld() bool { return f != nil && f.Format < format }

// Entry gives what the file says of a scenario, under its id or a former one, or nil.
func (f *File) Entry(d *scenario.Definition) *Entry {
	if f == nil {
		return nil
	}
	return f.Scenarios[f.keyOf(d)]
}

// Expected is [File.Entry] with what the flaky causes allow in any scenario.
func (f *File) Expected(d *scenario.Definition) *Entry {
	return cmp.Or(f.Entry(d), &Entry{}).with(f.flakyPins)
}

func (e Entry) with(flakyPins map[sign][]Pin) *Entry {
	e.flakyPins = flakyPins
	return &e
}

// keyOf gives the name under which a scenario is filed, or else its own.
func (f *File) keyOf(d *scenario.Definition) string {
	for _, key := range d.Names() {
		if f.Scenarios[key] != nil {
			return key
		}
	}
	return d.ID
}

// filesSuffix keeps what scenario files find apart from what the suites do, so that
// one file can serve both.
const filesSuffix = " in scenario files"

// Findings gives the entries of invariants, by the names of their findings.
func (f *File) Findings(ofFiles bool) map[string]*Entry {
	entries := map[string]*Entry{}
	if f == nil {
		return entries
	}
	for key, e := range f.Invariants {
		if name, found := strings.CutSuffix(key, filesSuffix); found == ofFiles {
			entries[name] = e
		}
	}
	return entries
}
