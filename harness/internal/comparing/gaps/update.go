package gaps

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/triage"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/internal/revision"
)

// tally counts pins.
type tally struct{ added, dropped int }

// Update rewrites the entries of the scenarios that ran, and leaves the others
// alone. All is every scenario that the run could have chosen, before any filter or
// shard. It returns a line that says what changed.
func (f *File) Update(run *result.Run, all []*scenario.Definition, invariants []string) (string, error) {
	if run.Incomplete != "" {
		return "", fmt.Errorf("%s was not updated, since the run is incomplete: %s", f.Path, run.Incomplete)
	}
	var changes tally
	err := f.rewrite(func() {
		f.updateSeen(run, all, &changes)
		f.updateScenarios(run, &changes)
		f.updateFindings(run, all, invariants, &changes)
	})
	return fmt.Sprintf("Updated %s: %s added, %d dropped; it now lists %s and %s, with %s.", f.Path, readable.Count(changes.added, "difference"),
		changes.dropped, readable.Count(len(f.Scenarios), "scenario"), readable.Count(len(f.Invariants), "finding"),
		readable.Count(len(f.gathered().Causes), "cause")), err
}

func (f *File) updateSeen(run *result.Run, all []*scenario.Definition, changes *tally) {
	ran := map[string]bool{}
	for _, s := range run.Scenarios {
		ran[s.Name] = true
	}
	names, revisions := slices.Clone(f.Seen.Suites), map[string]revision.Revision{}
	maps.Copy(revisions, f.Seen.Revisions)
	for _, d := range all {
		if key := f.keyOf(d); ran[d.ID] && key != d.ID {
			f.Scenarios[d.ID] = f.Scenarios[key]
			delete(f.Scenarios, key)
		}
		// What a filter left out of a first update is unlisted, not new.
		unlisted := len(f.Seen.Suites) == 0 && f.AgeOf(d, false) != Added
		if d.IsFile() || !ran[d.ID] && !unlisted {
			continue
		}
		names = append(names, d.ID)
		if d.BuiltIn && (ran[d.ID] || !f.IsOld()) {
			revisions[d.ID] = revision.Current(d.ID)
		}
	}
	if IsWhole(run, all) {
		names = slices.DeleteFunc(names, func(name string) bool {
			if e := f.Scenarios[name]; e != nil && !ran[name] {
				changes.dropped += len(e.Differences)
				delete(f.Scenarios, name)
			}
			return !ran[name]
		})
		maps.DeleteFunc(revisions, func(name string, _ revision.Revision) bool { return !ran[name] })
	}
	slices.Sort(names)
	f.Seen.Suites, f.Seen.Revisions, f.Seen.Files = slices.Compact(names), revisions, nil
}

// IsWhole reports whether a run can show that something is gone. Only one of all the
// suites does: scenario files that did not run may be in another folder.
func IsWhole(run *result.Run, all []*scenario.Definition) bool {
	return !all[0].IsFile() && len(run.Scenarios) == len(all) && run.Incomplete == ""
}

func (f *File) updateScenarios(judged *result.Run, changes *tally) {
	run := *judged
	run.Scenarios = slices.Clone(run.Scenarios)
	for i := range run.Scenarios {
		s := &run.Scenarios[i]
		s.Differences = slices.Clone(s.Differences)
		f.MarkUnsupported(s)
	}
	titles := triage.Titles(&run)
	var filings []filing
	for i := range run.Scenarios {
		s := &run.Scenarios[i]
		if s.Outcome == result.Skipped && len(s.Differences) == 0 || s.Outcome == result.KnownGap && f.Scenarios[s.Name] == nil {
			continue // not run, or marked in the scenario itself
		}
		for i, d := range f.updateScenario(s, changes) {
			filings = append(filings, filing{&f.Scenarios[s.Name].Differences[i], titles[d]})
		}
	}
	f.assignCauses(filings)
}

// updateScenario gives the difference that each of the entry's first pins now stands for.
func (f *File) updateScenario(s *result.Scenario, changes *tally) []*result.Difference {
	if e := f.Scenarios[s.Name]; e != nil {
		e.Differences = e.binding()
	}
	if !s.Excused() {
		return update(f.Scenarios, s.Name, s, f.flakyPins, true, changes)
	}
	// The scenario about its blocker answers for it. All that is kept is where it stopped.
	update(f.Scenarios, s.Name, &result.Scenario{Outcome: result.Match}, f.flakyPins, true, changes)
	at := slices.IndexFunc(s.Differences, func(d result.Difference) bool { return d.Stopped && !d.Advice })
	if at < 0 {
		return nil
	}
	e, stop := cmp.Or(f.Scenarios[s.Name], &Entry{}), pinOf(&s.Differences[at])
	stop.Got, stop.Blocked = nil, true
	e.Differences, f.Scenarios[s.Name] = slices.Insert(e.Differences, 0, stop), e
	return []*result.Difference{&s.Differences[at]}
}

func (f *File) updateFindings(run *result.Run, all []*scenario.Definition, invariants []string, changes *tally) {
	if run.Invariants == nil {
		return
	}
	f.Seen.Invariants = invariants
	suffix, whole := "", IsWhole(run, all)
	if all[0].IsFile() {
		suffix = filesSuffix
	}
	for _, finding := range run.Invariants.Findings {
		update(f.Invariants, finding.Name()+suffix, finding.AsScenario(), nil, whole, changes)
	}
	for name := range f.Findings(false) {
		if whole && run.Invariants.Find(name) == nil {
			update(f.Invariants, name, &result.Scenario{Outcome: result.Match}, nil, whole, changes)
		}
	}
}

// update brings one entry up to a result. It drops what has closed only if the result is
// complete. It gives the difference that each of the entry's first pins now stands for.
func update(entries map[string]*Entry, name string, s *result.Scenario, flakyPins map[sign][]Pin, complete bool, changes *tally) []*result.Difference {
	e := cmp.Or(entries[name], &Entry{})
	p := e.with(flakyPins).Pair(s.DifferenceRefs())
	kept := p.idle
	if e.Flaky = e.Flaky || s.Flaky && !p.Varies; e.Flaky || !complete {
		kept = append(kept, p.Closed...)
	} else {
		changes.dropped += len(e.Differences) - len(p.held) - len(p.idle)
		e.NeedsFixing = e.NeedsFixing && result.Observe(s.Differences) != result.Match
	}
	notes := map[*result.Difference]Pin{}
	p.Replaced(func(old Pin, d *result.Difference) { notes[d] = old })
	pins, holders, added := p.held, p.holders, pinsFor(p.Fresh)
	for _, d := range p.Fresh {
		if pin, pinned := added[d]; pinned {
			pin.Reason, pin.Link = notes[d].Reason, notes[d].Link
			pins, holders = append(pins, pin), append(holders, d)
		}
	}
	changes.added += len(added)
	e.Differences = slices.Concat(pins, kept)
	if entries[name] = e; e.empty() {
		delete(entries, name)
	}
	return holders
}

func sortPins(pins []Pin) {
	slices.SortStableFunc(pins, func(a, b Pin) int {
		return cmp.Or(cmp.Compare(a.Key+a.Step, b.Key+b.Step), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Kind, b.Kind), bytes.Compare(a.Got, b.Got))
	})
}

// maxSurplus is the most extra elements of one list that are pinned one by one.
// More than that is a target listing what other scenarios left, which varies
// with the order, the filter and the shard.
const maxSurplus = 10

func pinsFor(differences []*result.Difference) map[*result.Difference]Pin {
	counts := map[result.Place]int{}
	for _, d := range differences {
		counts[d.Place()]++
	}
	pins, covered := map[*result.Difference]Pin{}, map[result.Place]bool{}
	for _, d := range differences {
		place, surplus := d.Place(), pinOf(d)
		switch surplus.Path, surplus.Got = place.Path, nil; {
		case !surplus.coversSurplus() || counts[place] <= maxSurplus:
			pins[d] = pinOf(d)
		case !covered[place]:
			pins[d], covered[place] = surplus, true
		}
	}
	return pins
}
