package result

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/internal/revision"
)

// Scenario is the result of one scenario on one target.
type Scenario struct {
	// Name is the scenario's stable id.
	Name    string  `json:"name"`
	Outcome Outcome `json:"outcome"`
	// Observed is the outcome before markers and known gaps, where that differs.
	Observed Outcome `json:"observed,omitempty"`
	// Reason explains a skip, a known gap, a stale marker or an error.
	Reason string `json:"reason,omitempty"`
	// Blocked says what kept the scenario from reaching its subject. What the target did
	// is then Unsupported, and the difference that stopped it keeps its own kind.
	Blocked *Blocker `json:"blocked,omitempty"`
	// Avoided lists the basic things that the scenario took another way round.
	Avoided []string `json:"avoided,omitempty"`
	// BroughtIn says that the run had not chosen the scenario, which is about a basic
	// thing that those it chose were blocked by or avoided.
	BroughtIn bool `json:"broughtIn,omitempty"`
	// Stale says why an ignore marker is stale, while a difference decides the
	// outcome. Once that difference is a known gap, this is what fails the run.
	Stale string `json:"stale,omitempty"`
	// Link is where a known gap is tracked.
	Link string `json:"link,omitempty"`
	// New says that the known-gaps file is older than the scenario, which
	// therefore cannot fail the run. Revised adds that the file knew an earlier form of it.
	New     bool `json:"new,omitempty"`
	Revised bool `json:"revised,omitempty"`
	// Attempts holds every outcome of a repeated scenario. See [Combine].
	Attempts []Outcome `json:"attempts,omitempty"`
	// Flaky says that the attempts did not all end alike.
	Flaky bool `json:"flaky,omitempty"`

	// Revision says which form of a built-in scenario this was.
	Revision revision.Revision `json:"revision,omitempty"`
	Title    string            `json:"title,omitempty"`
	Formerly []string          `json:"formerly,omitempty"` // earlier names
	Area     string            `json:"area,omitempty"`
	Labels   []string          `json:"labels,omitempty"`
	// Evidence lists, once each, what the scenario's expectations rest on.
	Evidence []Evidence `json:"evidence,omitempty"`
	Seconds  float64    `json:"seconds"`
	// Repeat is a shell command that runs this scenario alone.
	Repeat string `json:"repeat,omitempty"`

	Differences []Difference `json:"differences,omitempty"` // in the order found
	// Refuted holds, in the results of a recording, how AWS differed from the facts.
	Refuted   []Difference `json:"refuted,omitempty"`
	Timelines []Timeline   `json:"timelines,omitempty"`
	Calls     []Call       `json:"calls,omitempty"`

	// Invariants is here only on its way to the run's.
	Invariants *Invariants `json:"invariants,omitempty"`
}

// Fails reports whether the scenario fails the run.
func (s *Scenario) Fails() bool { return !s.New && !s.Outcome.Passes() && !s.Excused() }

// Actual gives what the target did, whatever markers and known gaps say of it.
func (s *Scenario) Actual() Outcome {
	switch {
	case s.Observed != "":
		return s.Observed
	case s.Outcome == KnownGap:
		return Diverged
	case s.Outcome == StaleMarker:
		return Observe(s.Differences)
	default:
		return s.Outcome
	}
}

// Overrule replaces the outcome with that of a marker or a known gap, and
// remembers what was observed.
func (s *Scenario) Overrule(outcome Outcome, reason string) {
	s.Observed, s.Outcome, s.Reason = s.Actual(), outcome, reason
}

// CallOf gives the call whose reply a difference is about, if it was kept.
func (s *Scenario) CallOf(d Difference) (Call, bool) {
	if d.Call < 1 || d.Call > len(s.Calls) {
		return Call{}, false
	}
	return s.Calls[d.Call-1], true
}

// SnapshotCounts reports whether the scenario was compared with a recording that could fail it.
func (s *Scenario) SnapshotCounts() bool {
	return slices.ContainsFunc(s.Evidence, func(e Evidence) bool { return e.Kind != Fact && !e.Advice })
}

// DifferenceRefs points to each difference, for code that marks them.
func (s *Scenario) DifferenceRefs() []*Difference {
	refs := make([]*Difference, len(s.Differences))
	for i := range refs {
		refs[i] = &s.Differences[i]
	}
	return refs
}

// AreaName gives the area, which defaults to the first part of the name.
func (s *Scenario) AreaName() string {
	if s.Area != "" {
		return s.Area
	}
	if area, _, found := strings.Cut(s.Name, "/"); found {
		return area
	}
	return "other"
}
