package gaps

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/internal/revision"
)

// seen is what existed when the file was written. What an upgrade adds or changes
// cannot fail a run until the file has seen it.
type seen struct {
	// Invariants lists the ids of the invariants.
	Invariants []string `json:"invariants,omitempty"`
	// Suites lists, sorted, the scenarios in Go, and Revisions has those of the built-in ones.
	// A file names each scenario in only one of them.
	Suites    []string                     `json:"suites,omitempty"`
	Revisions map[string]revision.Revision `json:"revisions,omitempty"`
	// Files is read from format 1 and dropped: no upgrade brings a user's own files.
	Files []string `json:"files,omitempty"`
}

func (s *seen) complete() {
	s.Suites = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(s.Suites, maps.Keys(s.Revisions)))))
}

func (s seen) stored() seen {
	s.Suites = slices.DeleteFunc(slices.Clone(s.Suites), func(id string) bool {
		_, found := s.Revisions[id]
		return found
	})
	return s
}

// Age says how a scenario stands to the one that a file was written for.
type Age int

// The ages.
const (
	Known   Age = iota
	Added       // the file has never seen it
	Revised     // the file saw an earlier form of it
)

// AgeOf tells a scenario's age. To a file in today's format that lists nothing as
// seen, all are known: one written by hand would otherwise pass everything.
func (f *File) AgeOf(d *scenario.Definition, snapshotCounts bool) Age {
	if f == nil || d.IsFile() {
		return Known
	}
	was, recorded := f.revisionOf(d)
	switch {
	case f.hasSeen(d) || f.Entry(d) != nil:
	case len(f.Seen.Suites) > 0, f.IsOld() && d.BuiltIn && was == "":
		return Added
	}
	if d.BuiltIn && was != "" && (recorded || f.IsOld() || f.hasSeen(d)) && was.Differs(revision.Current(d.ID), snapshotCounts) {
		return Revised
	}
	return Known
}

func (f *File) hasSeen(d *scenario.Definition) bool {
	return slices.ContainsFunc(d.Names(), func(name string) bool {
		_, found := slices.BinarySearch(f.Seen.Suites, name)
		return found
	})
}

// revisionOf gives the revision that the file has recorded, or else the first release's.
func (f *File) revisionOf(d *scenario.Definition) (was revision.Revision, recorded bool) {
	for _, name := range d.Names() {
		if stored, found := f.Seen.Revisions[name]; found {
			return stored, true
		}
		was = cmp.Or(was, revision.First(name))
	}
	return was, false
}

// seenOnlyByFirstRelease is true of the scenarios that a filter left out when an old file was updated.
func (f *File) seenOnlyByFirstRelease(d *scenario.Definition) bool {
	_, recorded := f.revisionOf(d)
	return !recorded && f.hasSeen(d)
}

// KnowsInvariant reports whether the file has seen an invariant checked on a scenario.
func (f *File) KnowsInvariant(id string, d *scenario.Definition) bool {
	switch {
	case f == nil:
		return true
	case f.IsOld():
		return false
	}
	if d.BuiltIn && f.seenOnlyByFirstRelease(d) {
		return false
	}
	byHand := len(f.Seen.Invariants)+len(f.Seen.Suites) == 0
	return byHand || slices.Contains(f.Seen.Invariants, id)
}

// KnowsProbe reports whether the file's entry for a built-in scenario was written by a
// release that has the probe, and whether the file has seen the scenario named about,
// if any. An entry from before the probe fits only the scenario as it is written.
func (f *File) KnowsProbe(d *scenario.Definition, about string) bool {
	switch {
	case f == nil:
		return true
	case f.IsOld():
		return false
	case len(f.Seen.Suites) == 0:
		return true // written by hand
	case f.seenOnlyByFirstRelease(d):
		return false
	}
	return about == "" || f.AgeOf(&scenario.Definition{ID: about}, false) != Added
}
