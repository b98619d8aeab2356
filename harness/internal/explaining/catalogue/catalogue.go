package catalogue

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/snapshot"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
)

// Catalogue describes some scenarios.
type Catalogue struct {
	Entries []*Entry
	// Orphans are the snapshots that no scenario uses.
	Orphans []string
	// Possible lists the transitions that the emulator can make, if it says.
	Possible []Transition
}

// Entry describes one scenario.
type Entry struct {
	*scenario.Definition
	Snapshot *snapshot.Snapshot

	// The rest comes from a play on the emulator.
	Facts []result.Evidence
	// Stale says that the snapshot is older than the scenario, and Unrecorded
	// that the scenario wants one and has none.
	Stale, Unrecorded bool
	Operations        []string
	Transitions       []Transition
	demands           []string
}

// New describes the selected scenarios, as far as that needs no run.
func New(all, selected []*scenario.Definition, store snapshot.Store) (*Catalogue, error) {
	c := new(Catalogue)
	for _, d := range selected {
		c.Entries = append(c.Entries, &Entry{Definition: d})
	}
	slices.SortFunc(c.Entries, func(a, b *Entry) int { return strings.Compare(a.ID, b.ID) })
	if all[0].Own != nil { // a scenario file holds its own expectations
		return c, nil
	}
	var err error
	for _, entry := range c.Entries {
		if entry.Snapshot, err = store.Load(entry.ID, entry.Formerly...); err != nil {
			return nil, err
		}
	}
	used := map[string]bool{}
	for _, d := range all {
		for _, id := range d.Names() {
			used[id] = true
		}
	}
	stored, err := store.IDs()
	c.Orphans = slices.DeleteFunc(stored, func(id string) bool { return used[id] })
	return c, err
}

// recording gives the evidence of the scenario's snapshot, or of its file.
func (e *Entry) recording() result.Evidence {
	if e.Snapshot != nil {
		return e.Snapshot.Evidence()
	}
	return e.Evidence()
}
