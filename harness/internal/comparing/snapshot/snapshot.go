package snapshot

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/normalise"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// A snapshot takes the lowest format that can hold it.
const (
	format                = 1
	formatWithRefutations = 2
)

// Snapshot is what one scenario saw on one target.
type Snapshot struct {
	Format   int    `json:"format"`
	Scenario string `json:"scenario"`
	// Kind is [result.AWS] or [result.Baseline].
	Kind result.EvidenceKind `json:"evidence"`
	// Source is the name of the target.
	Source string `json:"source"`
	// Recorded is the day, for AWS only: a baseline is the same whenever it is made.
	Recorded    string `json:"recorded,omitempty"`
	Region      string `json:"region"`
	Fingerprint string `json:"fingerprint"`
	// Unseen lists, separated by spaces, the members that the SDK knew for these
	// operations and that no check holds. A member that is in neither was added
	// to the API later, and is not counted as extra.
	Unseen  string       `json:"unseen,omitempty"`
	Checks  []Check      `json:"checks"`
	Refuted []Refutation `json:"refuted,omitempty"`
}

// Check is the pattern for one observation.
type Check struct {
	Key       string `json:"key"`
	Operation string `json:"operation,omitempty"`
	// Absent says that the reply had no such part.
	Absent bool `json:"absent,omitempty"`
	Expect any  `json:"expect"`
}

func (c Check) want() any {
	if c.Absent {
		return pattern.Absent{}
	}
	return c.Expect
}

// Origin says which target a recording is made on.
type Origin struct {
	Target string
	IsAWS  bool
}

// New normalises a play that reached its end.
func New(t *transcript.Transcript, origin Origin) (*Snapshot, error) {
	n := normalise.New(t)
	s := &Snapshot{
		Format: format, Scenario: t.Scenario, Kind: result.Baseline, Source: origin.Target,
		Region: t.Identity.Region, Fingerprint: normalise.Fingerprint(t), Checks: []Check{},
	}
	if origin.IsAWS {
		s.Kind, s.Recorded = result.AWS, time.Now().UTC().Format(time.DateOnly)
	}
	for _, o := range t.Observations {
		check := Check{Key: o.Key, Operation: o.Operation, Absent: o.Absent}
		if !o.Absent {
			var err error
			if check.Expect, err = n.Pattern(o); err != nil {
				return nil, fmt.Errorf("normalising %w", err)
			}
		}
		s.Checks = append(s.Checks, check)
	}
	s.Unseen = strings.Join(s.unseenMembers(), " ")
	return s, nil
}

// Evidence says what the snapshot's expectations rest on.
func (s *Snapshot) Evidence() result.Evidence {
	if s.Kind == result.AWS {
		return result.Evidence{Kind: s.Kind, Recorded: s.Recorded}
	}
	return result.Evidence{Kind: s.Kind, Source: s.Source}
}

// IsStale reports whether the scenario, as played to its end in t, has changed
// since it was recorded.
func (s *Snapshot) IsStale(t *transcript.Transcript) bool {
	t = s.asFarAsRecorded(t)
	sameKey := func(c Check, o transcript.Observation) bool { return c.Key == o.Key }
	return !slices.EqualFunc(s.Checks, t.Observations, sameKey) || s.Fingerprint != normalise.Fingerprint(t)
}

// unseenMembers lists what this program's SDK knows and no check holds.
func (s *Snapshot) unseenMembers() []string {
	unseen := map[string]bool{}
	for _, check := range s.Checks {
		for _, member := range sdkcall.Members(check.Operation) {
			unseen[member] = true
		}
	}
	for _, check := range s.Checks {
		dropKeys(check.Expect, unseen)
	}
	return slices.Sorted(maps.Keys(unseen))
}

func dropKeys(doc any, names map[string]bool) {
	switch doc := doc.(type) {
	case []any:
		for _, element := range doc {
			dropKeys(element, names)
		}
	case map[string]any:
		for key, member := range doc {
			delete(names, key)
			dropKeys(member, names)
		}
	}
}
