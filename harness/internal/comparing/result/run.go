package result

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Format is the version of the results file that this release writes.
const Format = 1

// Run is the results of one run on one target.
type Run struct {
	Format int `json:"format"`
	// Target is the target's name, which is its identity.
	Target string `json:"target"`
	// Endpoint is the target's URL, if it has one that outlives the run.
	Endpoint string `json:"endpoint,omitempty"`
	Region   string `json:"region,omitempty"`
	// Version is that of the program that ran the scenarios.
	Version string    `json:"version,omitempty"`
	Started time.Time `json:"started,omitzero"`
	Seconds float64   `json:"seconds"`
	Shard   *Shard    `json:"shard,omitempty"`
	// Incomplete says why the run ended early, if it did.
	Incomplete string `json:"incomplete,omitempty"`
	// Probe is nil if none was made, as on AWS and the built-in emulator.
	Probe *Probe `json:"probe,omitempty"`
	// Score and Evidence are worked out from Scenarios whenever the run is written or read.
	Score    Score   `json:"score"`
	Evidence []Tally `json:"evidence"`
	// Invariants is nil if they were not checked.
	Invariants *Invariants `json:"invariants,omitempty"`
	Scenarios  []Scenario  `json:"scenarios"`
}

// Failures counts the scenarios that fail the run.
func (r *Run) Failures() int {
	count := 0
	for i := range r.Scenarios {
		if r.Scenarios[i].Fails() {
			count++
		}
	}
	return count
}

// FailedFindings counts the findings that fail the run.
func (r *Run) FailedFindings() int {
	count := 0
	for _, finding := range r.Invariants.All() {
		if finding.Fails() {
			count++
		}
	}
	return count
}

// Passes reports whether the run came to its end with no failure.
func (r *Run) Passes() bool { return r.Incomplete == "" && r.Failures()+r.FailedFindings() == 0 }

// Judged reports whether any scenario could have failed the run.
func (r *Run) Judged() bool {
	return slices.ContainsFunc(r.Scenarios, func(s Scenario) bool { return !s.New && s.Outcome != Skipped })
}

// Rows gives all that a report lists: the scenarios, and then each finding in the form of one.
func (r *Run) Rows() []*Scenario {
	var rows []*Scenario
	for i := range r.Scenarios {
		rows = append(rows, &r.Scenarios[i])
	}
	for _, finding := range r.Invariants.All() {
		rows = append(rows, finding.AsScenario())
	}
	return rows
}

// Named gives the scenario that has or had this name, or nil.
func (r *Run) Named(name string) *Scenario {
	for i := range r.Scenarios {
		if s := &r.Scenarios[i]; s.Name == name || slices.Contains(s.Formerly, name) {
			return s
		}
	}
	return nil
}

// Find gives the scenario or the finding with this name, or the only one whose name holds it.
func (r *Run) Find(name string) (*Scenario, error) {
	if finding := r.Invariants.Find(strings.TrimPrefix(name, FindingPrefix)); finding != nil && len(finding.Places) > 0 {
		return r.exampleOf(finding), nil
	}
	if s := r.Named(name); s != nil {
		return s, nil
	}
	var similar []*Scenario
	for i := range r.Scenarios {
		if s := &r.Scenarios[i]; strings.Contains(s.Name, name) {
			similar = append(similar, s)
		}
	}
	switch len(similar) {
	case 0:
		return nil, fmt.Errorf("the results hold no scenario named %q", name)
	case 1:
		return similar[0], nil
	default:
		return nil, fmt.Errorf("%q is in the names of %d scenarios, such as %q and %q", name, len(similar), similar[0].Name, similar[1].Name)
	}
}

// exampleOf gives a finding as a scenario that makes the calls of its smallest example.
func (r *Run) exampleOf(finding *Finding) *Scenario {
	s, example := finding.AsScenario(), finding.Places[0]
	if played := r.Named(example.Scenario); played != nil {
		s.Calls = slices.Clone(played.Calls[:min(max(example.After, 0), len(played.Calls))])
	}
	s.Calls = append(s.Calls, Call{Operation: example.Operation, Input: example.Input})
	example.Call = len(s.Calls)
	s.Differences = []Difference{example.Difference}
	return s
}
