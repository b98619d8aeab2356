package scenariofile

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/snapshot"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/userfile"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// Format is the newest version of the file that this release reads.
const Format = 2

// File is a scenario file.
type File struct {
	Format int    `json:"format,omitempty"`
	Name   string `json:"name"`
	// Formerly lists the scenario's earlier names.
	Formerly []string `json:"formerly,omitempty"`
	About    string   `json:"about,omitempty"`
	// Source says where the file came from. In a baseline it is the target's name.
	Source   string              `json:"source,omitempty"`
	Evidence result.EvidenceKind `json:"evidence,omitempty"`
	// Recorded is the day on which AWS gave the expectations.
	Recorded string `json:"recorded,omitempty"`
	// Inferred says what a capture had to guess.
	Inferred []string `json:"inferred,omitempty"`
	// Needs lists the services and resource types used. They become labels.
	Needs     []string `json:"needs,omitempty"`
	Newer     []string `json:"newer,omitempty"`
	Unordered []string `json:"unordered,omitempty"`
	Steps     []Step   `json:"steps"`
	Cleanup   []Step   `json:"cleanup,omitempty"`

	// Path is where the file was read from.
	Path string `json:"-"`
	// unsupported says which of its services this program has no client for.
	unsupported string
}

// Step is a call, a wait, or a fault to inject or lift.
type Step struct {
	Call  string         `json:"call,omitempty"`
	Input map[string]any `json:"input,omitzero"`
	Fails bool           `json:"fails,omitempty"`
	// Pages follows every page of the reply, and joins their lists.
	Pages  bool              `json:"pages,omitempty"`
	Save   map[string]string `json:"save,omitempty"`
	Checks []Check           `json:"checks,omitempty"`

	Wait   string      `json:"wait,omitempty"`
	Inject *fault.Rule `json:"inject,omitempty"`
	// Lift is the ID of the faults to lift.
	Lift string `json:"lift,omitempty"`
	// ID is what to wait for, or a name for the fault.
	ID string `json:"id,omitempty"`
	// Of names the stack of a resource, or the stack set of an operation.
	Of     string `json:"of,omitempty"`
	Status string `json:"status,omitempty"`
}

// Check is an expectation of a call's reply.
type Check struct {
	Name  string       `json:"name"`
	Path  string       `json:"path,omitempty"`
	After string       `json:"after,omitempty"`
	View  pattern.View `json:"view,omitempty"`
	Pick  string       `json:"pick,omitempty"`
	// Mask lists JSONPaths whose values a recording stores as <any>.
	Mask []string `json:"mask,omitempty"`
	// Expect is nil until the check has been recorded.
	Expect json.RawMessage `json:"expect,omitempty"`
}

var fileKind = userfile.Kind{Name: "scenario file", Format: Format, MaxMiB: 16}

// Marshal gives the text of a file that was made by a program. It refuses one that could not be read again.
func (f *File) Marshal() ([]byte, error) {
	text, err := userfile.Marshal(f)
	if err != nil {
		return nil, err
	}
	var again File
	source, err := fileKind.Decode("the scenario", bytes.NewReader(text), &again)
	if err != nil {
		return nil, err
	}
	return text, again.vet(source)
}

// Read reads and vets one file.
func Read(path string) (*File, error) {
	file := &File{Path: path}
	source, err := fileKind.Read(path, file)
	if err != nil {
		return nil, err
	}
	if err := file.vet(source); err != nil {
		return nil, err
	}
	return file, nil
}

// Definition makes a scenario of the file.
func (f *File) Definition() *scenario.Definition {
	definition := &scenario.Definition{
		ID: f.Name, Formerly: f.Formerly, File: f.Path, Location: f.Path,
		Labels: f.Needs, Own: f.expected(), Unsupported: f.unsupported,
		Body: func(p *play.Play) { f.newPlayer(p).playAndCleanUp() },
	}
	if slices.ContainsFunc(f.Steps, Step.injects) {
		needs := scenario.Marker{Kind: scenario.Needs, Subject: "faults", Reason: "it injects faults"}
		definition.Markers, definition.Labels = []scenario.Marker{needs}, slices.Concat(f.Needs, needs.Labels())
	}
	if area, _, found := strings.Cut(f.Name, "/"); found {
		definition.Area, definition.Labels = area, append([]string{area}, definition.Labels...)
	}
	return definition
}

// LowestFormat is the first format that has all that the file uses, so that older releases can read what they can.
func (f *File) LowestFormat() int {
	newer := f.Inferred != nil || f.Evidence == result.History ||
		slices.ContainsFunc(slices.Concat(f.Steps, f.Cleanup), func(s Step) bool { return s.injects() || s.Pages || s.Of != "" })
	for check := range f.Checks {
		newer = newer || check.After != "" || check.View == pattern.Outline
	}
	if newer {
		return 2
	}
	return 1
}

// Checks goes through every check of the file's steps, in order.
func (f *File) Checks(yield func(*Check) bool) {
	for _, step := range f.Steps {
		for i := range step.Checks {
			if !yield(&step.Checks[i]) {
				return
			}
		}
	}
}

func (f *File) expected() *snapshot.Expected {
	expected := &snapshot.Expected{
		Evidence: f.evidence(), Patterns: map[string]any{},
		Rules: pattern.Rules{Unordered: f.Unordered, Newer: pattern.Members(f.Newer)},
	}
	for check := range f.Checks {
		want, recorded := sdkcall.ParseJSON(check.Expect)
		if !recorded {
			want = snapshot.Unrecorded{}
		}
		expected.Patterns[check.Name] = want
	}
	return expected
}

func (f *File) evidence() result.Evidence {
	switch {
	case f.Recorded != "":
		return result.Evidence{Kind: result.AWS, Source: f.Source, Recorded: f.Recorded}
	case f.Evidence == result.Baseline || f.Evidence == result.History:
		return result.Evidence{Kind: f.Evidence, Source: f.Source}
	default:
		return result.Evidence{Kind: result.Fact, Grade: result.Reported, Statement: f.About, Source: f.Source}
	}
}
