package revision

import (
	_ "embed"
	"strings"
	"sync"
)

// Revision is a digest of what a scenario asks and requires, a dot, and a digest of
// its built-in snapshot.
type Revision string

// Differs reports whether a scenario is not as it was. Its snapshot matters only
// on a target that the snapshot can fail.
func (r Revision) Differs(other Revision, snapshotCounts bool) bool {
	steps, _, _ := strings.Cut(string(r), ".")
	otherSteps, _, _ := strings.Cut(string(other), ".")
	return steps != otherSteps || snapshotCounts && r != other
}

var (
	//go:embed current.txt
	currentText string
	//go:embed first.txt
	firstText string

	current = sync.OnceValue(func() map[string]Revision { return parse(currentText) })
	first   = sync.OnceValue(func() map[string]Revision { return parse(firstText) })
)

// Current gives the revision of a built-in scenario in this release.
func Current(id string) Revision { return current()[id] }

// First gives its revision in the first release, or "" if it came later.
func First(id string) Revision { return first()[id] }

func parse(text string) map[string]Revision {
	table := map[string]Revision{}
	for line := range strings.Lines(text) {
		revision, id, _ := strings.Cut(strings.TrimSpace(line), " ")
		table[id] = Revision(revision)
	}
	return table
}
