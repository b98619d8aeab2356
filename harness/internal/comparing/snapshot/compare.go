package snapshot

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/normalise"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/timeline"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// Expected is what the observations of a play are compared with. It comes from a
// snapshot, or from the checks of a scenario file.
type Expected struct {
	Evidence result.Evidence
	// Patterns has the pattern, or [Unrecorded], for each observation's key.
	Patterns map[string]any
	Rules    pattern.Rules
	Refuted  []Refutation
	// Stale, if set, says why nothing can be compared.
	Stale string
}

// Unrecorded stands for a check that has no pattern yet.
type Unrecorded struct{}

// StaleStep is the step of the difference that says a snapshot is stale or absent.
const StaleStep = "snapshot"

// Expected gives what the snapshot, which may be nil, expects of a play. One that
// stopped early cannot show that the scenario has changed.
func (s *Snapshot) Expected(t *transcript.Transcript) Expected {
	if s == nil {
		if t.Stopped || len(t.Observations) == 0 {
			return Expected{}
		}
		return Expected{Stale: "the scenario has no snapshot yet; record it"}
	}
	e := Expected{Evidence: s.Evidence(), Patterns: map[string]any{}, Rules: pattern.Rules{Newer: s.newer()}, Refuted: s.Refuted}
	if !t.Stopped && s.IsStale(t) {
		e.Stale = "the scenario's requests have changed since its snapshot was recorded: record it again"
	}
	for _, check := range s.Checks {
		e.Patterns[check.Key] = check.want()
	}
	return e
}

// Compare checks a play as far as it came, and adds the differences, timelines and
// evidence to its result. It gives the ignored paths that are known to hide nothing.
func (e Expected) Compare(t *transcript.Transcript, ignore []pattern.Ignore, into *result.Scenario) (unused []pattern.Ignore, err error) {
	// A baseline is not credited to a play that stopped before the first check.
	reached := e.Evidence.Kind != result.Baseline || !t.Stopped || len(t.Observations) > 0
	if e.Evidence.Kind != "" && reached && !slices.Contains(into.Evidence, e.Evidence) {
		into.Evidence = append(into.Evidence, e.Evidence)
	}
	if e.Stale != "" {
		into.Differences = append(into.Differences, result.Difference{Step: StaleStep, Kind: result.StaleSnapshot, Evidence: e.Evidence, Message: e.Stale})
		return nil, nil
	}
	e.overrule(t, into)
	var o transcript.Observation
	variables := normalise.Variables(t)
	e.Rules.Ignore = ignore
	matcher := pattern.NewMatcher(func(name string) (string, bool) {
		if o.Saved != nil {
			return o.Saved(name)
		}
		return variables(name)
	}, e.Rules)
	for _, o = range t.Observations {
		if err := e.compareOne(matcher, o, into); err != nil {
			return nil, fmt.Errorf("the snapshot of %s, at %q: %w", t.Scenario, o.Key, err)
		}
	}
	if t.Stopped {
		return nil, nil
	}
	return matcher.UnusedIgnores(), nil
}

func (e Expected) compareOne(matcher *pattern.Matcher, o transcript.Observation, into *result.Scenario) error {
	origin := result.Origin{Step: o.Key, Operation: o.Operation, Call: o.Call}
	want, known := e.Patterns[o.Key]
	if !known {
		return nil
	}
	if _, unrecorded := want.(Unrecorded); unrecorded {
		difference := origin.Difference(result.StaleSnapshot)
		difference.Message = `the check has no "expect" yet; record the file`
		into.Differences = append(into.Differences, difference)
		return nil
	}
	got := o.Value
	if o.Absent {
		got = pattern.Absent{}
	}
	mismatches, err := matcher.MatchMember(o.Member, want, got)
	for _, mismatch := range mismatches {
		difference := mismatch.Difference().At(origin, o.Path)
		difference.Evidence = e.Evidence
		into.Differences = append(into.Differences, difference)
	}
	if len(mismatches) > 0 && o.Operation == timeline.Operation {
		check := timeline.Check{Step: o.Key, Path: o.Path, Matcher: matcher}
		if len(e.Rules.Ignore) > 0 {
			check.Only = into.Differences[len(into.Differences)-len(mismatches):]
		}
		into.Timelines = append(into.Timelines, check.Timelines(want, got)...)
	}
	return err
}

// newer tells the members that this program's SDK knows and the recorder's did not.
func (s *Snapshot) newer() func(member string) bool {
	added := sync.OnceValue(func() []string {
		known := strings.Fields(s.Unseen)
		return slices.DeleteFunc(s.unseenMembers(), func(member string) bool { return slices.Contains(known, member) })
	})
	return func(member string) bool { return slices.Contains(added(), member) }
}
