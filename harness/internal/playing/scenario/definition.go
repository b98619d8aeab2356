package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/snapshot"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/revision"
)

// Definition is a scenario, written in Go or read from a file.
type Definition struct {
	ID       string
	Title    string
	Area     string
	Formerly []string
	// Labels holds the author's labels, the area, and one for each marker.
	Labels  []string
	Markers []Marker
	// File is the scenario file's path, and empty for a scenario in Go.
	File string
	// Location is where the scenario is written, for messages.
	Location string
	// Own holds the expectations of a scenario file. Those of a scenario in Go are in its snapshot.
	Own *snapshot.Expected
	// BuiltIn says that the scenario is one of this project's suites, not a user's own.
	BuiltIn bool
	// Unsupported, if set, says why this program cannot run the scenario.
	Unsupported string
	// Mistake is one that was noticed while the scenario was declared.
	Mistake error
	Body    func(*play.Play)
}

// Slug turns a title into part of an id.
func Slug(title string) string {
	words := strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(title, "'", "")), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return strings.Join(words, "-")
}

// Names gives the scenario's id, and then its former ones.
func (d *Definition) Names() []string { return slices.Concat([]string{d.ID}, d.Formerly) }

// IsFile reports whether the scenario was read from a file.
func (d *Definition) IsFile() bool { return d.File != "" }

// Result starts the scenario's result.
func (d *Definition) Result() result.Scenario {
	s := result.Scenario{Name: d.ID, Title: d.Title, Area: d.Area, Formerly: d.Formerly, Labels: d.Labels}
	if d.BuiltIn {
		s.Revision = revision.Current(d.ID)
	}
	return s
}

// Expected gives what the observations of a play are compared with.
func (d *Definition) Expected(store snapshot.Store, t *transcript.Transcript) (snapshot.Expected, error) {
	if d.Own != nil {
		return *d.Own, nil
	}
	snap, err := store.Load(d.ID, d.Formerly...)
	return snap.Expected(t), err
}

// Evidence says what a scenario file rests on. A scenario in Go has none of its own.
func (d *Definition) Evidence() result.Evidence {
	if d.Own == nil {
		return result.Evidence{}
	}
	return d.Own.Evidence
}

// Vet finds, before anything is created, every mistake that needs no run.
func Vet(definitions []*Definition) error {
	var problems []error
	owners := map[string]*Definition{}
	for _, d := range definitions {
		if err := d.vet(); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", d.Location, err))
		}
		for _, id := range d.Names() {
			// Ids that differ only in case would share a file on macOS and Windows.
			if other, taken := owners[strings.ToLower(id)]; taken {
				problems = append(problems, fmt.Errorf("%s: the name %q is already used by %s", d.Location, id, other.Location))
			}
			owners[strings.ToLower(id)] = d
		}
	}
	return errors.Join(problems...)
}

func (d *Definition) vet() error {
	if d.Mistake != nil {
		return d.Mistake
	}
	if d.Body == nil {
		return errors.New("the scenario has no body")
	}
	if !d.IsFile() && d.Area == "" {
		return errors.New("the scenario is not inside a container with an Area")
	}
	for _, id := range d.Names() {
		if err := snapshot.ValidateID(id); err != nil {
			return err
		}
	}
	for _, marker := range d.Markers {
		if err := marker.vet(); err != nil {
			return err
		}
	}
	return nil
}
