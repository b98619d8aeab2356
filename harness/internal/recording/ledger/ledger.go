package ledger

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/cfn-parity/cfn-parity/harness/internal/userfile"
)

const (
	format    = 1
	extension = ".json"
)

var fileKind = userfile.Kind{Name: "ledger page", Format: format, MaxMiB: 16}

// Place says where things were created.
type Place struct {
	Target  string `json:"target"`
	Account string `json:"account"`
	Region  string `json:"region"`
}

// Page lists what one play created.
type Page struct {
	Format int `json:"format"`
	Place
	Scenario string  `json:"scenario"`
	Things   []Thing `json:"things"`

	path string // empty for a page in memory
	lock *flock.Flock
}

// Thing is a stack, or a resource that a scenario created by a call of its own.
type Thing struct {
	// Type is its CloudFormation resource type.
	Type string `json:"type"`
	Name string `json:"name"`
	// ID is a stack's id, once it is known, or the kind of a registered type.
	ID string `json:"id,omitempty"`
	// Unique says that the name holds a random part that this play generated.
	Unique bool `json:"unique,omitempty"`
	// Pending says that the call that creates it has had no clear answer.
	Pending bool `json:"pending,omitempty"`
}

// Proven reports whether what has this name must be ours: the name is unique, or its create succeeded.
func (t Thing) Proven() bool { return t.Unique || !t.Pending }

// Is reports whether two entries are about the same thing.
func (t Thing) Is(other Thing) bool {
	return t.Type == other.Type && t.Name == other.Name && t.ID == other.ID
}

func (t Thing) String() string { return t.Type + " " + t.Name }

// DefaultDir gives the ledger's folder, which is the same from any directory.
func DefaultDir() (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("finding a folder for the ledger: %w: name one with --ledger", err)
	}
	return filepath.Join(dir, "cfn-parity", "ledger"), nil
}

// NewPage starts a page, which reaches the disk when it is first saved. If dir is
// empty it stays in memory.
func NewPage(dir string, place Place, scenario string) *Page {
	p := &Page{Format: format, Place: place, Scenario: scenario}
	if dir != "" {
		p.path = filepath.Join(dir, strings.ToLower(rand.Text())+extension)
	}
	return p
}

// Path gives the page's file, or "" if it has none.
func (p *Page) Path() string { return p.path }

// Save returns once the page is on the disk.
func (p *Page) Save() error {
	if p.path == "" {
		return nil
	}
	if p.lock == nil {
		if err := os.MkdirAll(filepath.Dir(p.path), 0o700); err != nil {
			return fmt.Errorf("creating the ledger: %w", err)
		}
		p.lock = lockFor(p.path)
		if err := p.lock.Lock(); err != nil {
			return fmt.Errorf("locking %s: %w", p.path, err)
		}
	}
	return userfile.WriteJSON(p.path, p)
}

// lockFor gives a page's lock. It is a file of its own, since saving replaces the page's.
func lockFor(path string) *flock.Flock {
	return flock.New(strings.TrimSuffix(path, extension) + ".lock")
}

// Release leaves the page for a sweep.
func (p *Page) Release() {
	if p.lock != nil {
		_ = p.lock.Close()
		_ = os.Remove(p.lock.Path()) // an unused lock file is harmless
		p.lock = nil
	}
}

// Discard removes a page whose things are all gone.
func (p *Page) Discard() error {
	if p.lock == nil {
		return nil
	}
	defer p.Release()
	if err := os.Remove(p.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Abandoned locks and returns the pages that no living process holds, and counts
// the others. It returns the pages that it could read even with an error.
func Abandoned(dir string) (pages []*Page, inUse int, err error) {
	files, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	}
	problems := []error{err}
	for _, file := range files {
		if filepath.Ext(file.Name()) != extension {
			continue
		}
		switch page, err := take(filepath.Join(dir, file.Name())); {
		case err == nil:
			pages = append(pages, page)
		case errors.Is(err, errInUse):
			inUse++
		case !errors.Is(err, fs.ErrNotExist): // if so, its play has just finished
			problems = append(problems, err)
		}
	}
	return pages, inUse, errors.Join(problems...)
}

var errInUse = errors.New("in use")

func take(path string) (*Page, error) {
	p := &Page{path: path, lock: lockFor(path)}
	free, err := p.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", path, err)
	}
	if !free {
		return nil, errInUse
	}
	if err := p.read(); err != nil {
		p.Release()
		return nil, err
	}
	return p, nil
}

func (p *Page) read() error {
	source, err := fileKind.Read(p.path, p)
	if err != nil {
		return err
	}
	if p.Format != format || p.Target == "" || p.Account == "" || p.Region == "" {
		return source.Errorf("", `a ledger page needs "format", "target", "account" and "region"`)
	}
	for i, thing := range p.Things {
		if thing.Type == "" || thing.Name == "" {
			return source.Errorf(fmt.Sprintf("things.%d", i), `a thing needs a "type" and a "name"`)
		}
	}
	return nil
}
