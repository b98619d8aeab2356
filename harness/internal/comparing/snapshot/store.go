package snapshot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/userfile"
)

const extension = ".json"

var fileKind = userfile.Kind{Name: "snapshot", Format: formatWithRefutations, MaxMiB: 16}

// errValidated refuses to put a baseline in the place of a recording from AWS.
var errValidated = errors.New("it was recorded on AWS, and a baseline never replaces that")

// Store finds snapshots in a folder first, and then among the embedded ones.
// Either may be missing. It writes only to the folder.
type Store struct {
	Dir      string
	Embedded fs.FS
}

// ValidateID refuses an id that cannot name a file inside the folder, on every system.
func ValidateID(id string) error {
	unsafe := func(r rune) bool { return r < ' ' || strings.ContainsRune(`\:*?"<>|`, r) }
	if !fs.ValidPath(id) || strings.ContainsFunc(id, unsafe) || strings.Contains("/"+id, "/.") || !filepath.IsLocal(id) {
		return fmt.Errorf(`the name %q cannot be a snapshot's: write it as area/what-happens, with no part that starts with a dot and none of \:*?"<>|`, id)
	}
	return nil
}

// Path gives the file in the folder for a scenario.
func (s Store) Path(id string) string { return filepath.Join(s.Dir, filepath.FromSlash(id)+extension) }

type layer struct {
	files fs.FS
	name  func(id string) string
}

func (s Store) layers() []layer {
	var layers []layer
	if s.Dir != "" {
		layers = append(layers, layer{os.DirFS(s.Dir), s.Path})
	}
	if s.Embedded != nil {
		layers = append(layers, layer{s.Embedded, func(id string) string { return "embedded snapshot " + id + extension }})
	}
	return layers
}

// Load gives the snapshot of a scenario, looking under its id and then under its
// former ids. It gives nil, and no error, if there is none.
func (s Store) Load(id string, formerly ...string) (*Snapshot, error) {
	for _, l := range s.layers() {
		for _, id := range append([]string{id}, formerly...) {
			if err := ValidateID(id); err != nil {
				return nil, err
			}
			if snap, err := l.load(id); !errors.Is(err, fs.ErrNotExist) {
				return snap, err
			}
		}
	}
	return nil, nil
}

func (l layer) load(id string) (*Snapshot, error) {
	file, err := l.files.Open(id + extension)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.name(id), err)
	}
	defer file.Close()
	snap := new(Snapshot)
	source, err := fileKind.Decode(l.name(id), file, snap)
	if err == nil {
		err = snap.validate(source)
	}
	if err != nil {
		return nil, err
	}
	return snap, nil
}

func (s *Snapshot) validate(source userfile.Source) error {
	_, dateErr := time.Parse(time.DateOnly, s.Recorded)
	switch {
	case s.Format < format:
		return source.Errorf("format", `a snapshot needs "format": %d`, format)
	case s.Kind != result.AWS && s.Kind != result.Baseline:
		return source.Errorf("evidence", `"evidence" must be %q or %q`, result.AWS, result.Baseline)
	case s.Kind == result.AWS && dateErr != nil:
		return source.Errorf("recorded", `a snapshot from AWS needs "recorded", a day such as 2026-01-31`)
	case s.Kind != result.AWS && s.Refuted != nil:
		return source.Errorf("refuted", "only a snapshot from AWS can refute a fact")
	case s.Fingerprint == "" || s.Checks == nil:
		return source.Errorf("", `a snapshot needs a "fingerprint" and "checks"`)
	}
	anyVariable := func(string) (string, bool) { return "", true }
	seen := map[string]bool{}
	for i, check := range s.Checks {
		at := "checks." + strconv.Itoa(i)
		if check.Key == "" || seen[check.Key] {
			return source.Errorf(at, `each check needs a "key" of its own`)
		}
		seen[check.Key] = true
		if err := pattern.Validate(check.Expect, anyVariable); err != nil {
			return source.Errorf(at, "check %q: %w", check.Key, err)
		}
	}
	return nil
}

// IDs lists, sorted, the scenarios that have a snapshot.
func (s Store) IDs() ([]string, error) {
	var ids []string
	for _, l := range s.layers() {
		err := fs.WalkDir(l.files, ".", func(path string, _ fs.DirEntry, err error) error {
			if id, ok := strings.CutSuffix(path, extension); ok && ValidateID(id) == nil {
				ids = append(ids, id)
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("listing the snapshots in %s: %w", s.Dir, err)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// Save writes a snapshot to the folder, whole or not at all, and removes those
// under the scenario's former ids. It reports false, and touches nothing, if the
// folder already holds the same content from another day.
func (s Store) Save(snap *Snapshot, formerly ...string) (written bool, err error) {
	old, err := Store{Dir: s.Dir}.Load(snap.Scenario, formerly...)
	switch {
	case err != nil:
		return false, err
	case old == nil:
	case old.Kind == result.AWS && snap.Kind != result.AWS:
		return false, fmt.Errorf("%s: %w", s.Path(old.Scenario), errValidated)
	case old.sameAs(snap):
		return false, nil
	}
	if err := userfile.Write(s.Path(snap.Scenario), []byte(snap.text()+"\n")); err != nil {
		return false, err
	}
	for _, id := range formerly {
		if id != snap.Scenario && ValidateID(id) == nil {
			if err := os.Remove(s.Path(id)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return true, err
			}
		}
	}
	return true, nil
}

func (s *Snapshot) sameAs(other *Snapshot) bool {
	redated := *s
	redated.Recorded = other.Recorded
	return redated.text() == other.text()
}
