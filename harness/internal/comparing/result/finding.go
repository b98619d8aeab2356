package result

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// Invariants is what the rules that hold of every reply found, in one play or in a whole run.
type Invariants struct {
	// Replies counts those that were checked.
	Replies  int       `json:"replies"`
	Findings []Finding `json:"findings"`
}

// These bound what a target that is wrong in endless ways can make a run hold.
const (
	maxFindings = 500
	// MaxPlaces is for one finding in a run, and for all findings in one play.
	MaxPlaces = 200
)

// Finding is one way in which the target breaks one invariant, however often it does.
type Finding struct {
	Invariant string `json:"invariant"`
	// Subject is the member that it is about, where one invariant has many.
	Subject string `json:"subject,omitempty"`
	// Outcome is Diverged, KnownGap or StaleMarker. Reason and Link are a known gap's.
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason,omitempty"`
	Link    string  `json:"link,omitempty"`
	// Count says how often the invariant was broken, and Scenarios in how many.
	Count     int `json:"count"`
	Scenarios int `json:"scenarios"`
	// Example is the first of Places, worked out whenever the run is written or read.
	Example *Violation `json:"example,omitempty"`
	// Places has the smallest example for each operation and path, the most urgent first.
	Places []Violation `json:"places,omitempty"`
}

// Violation is a reply that breaks an invariant. Its step is the operation, its path
// has no indexes, and its pattern holds only what is the same on every run.
type Violation struct {
	Difference
	// New says that the known-gaps file is older than the invariant or the scenario.
	New      bool   `json:"new,omitempty"`
	Scenario string `json:"scenario"`
	Repeat   string `json:"repeat,omitempty"`
	// After counts the scenario's calls before this one, and Input is this one's.
	After int             `json:"after"`
	Input json.RawMessage `json:"input,omitempty"`
	// Cleanup says that the harness made the call, after the scenario's last step.
	Cleanup bool `json:"cleanup,omitempty"`
}

// Name identifies the finding in known gaps and reports.
func (f *Finding) Name() string { return strings.TrimSpace(f.Invariant + " " + f.Subject) }

// Fails reports whether the finding fails the run.
func (f *Finding) Fails() bool {
	return f.Outcome == StaleMarker || slices.ContainsFunc(f.Places, Violation.Fails)
}

// IsWarning reports whether the finding was made only where invariants are advice.
func (f *Finding) IsWarning() bool {
	return len(f.Places) > 0 && !slices.ContainsFunc(f.Places, func(v Violation) bool { return !v.Advice })
}

// Fails reports whether the violation fails the run.
func (v Violation) Fails() bool { return !v.Advice && !v.New && !v.Known }

// SamePlace reports whether two violations of one finding are filed as one.
func (v Violation) SamePlace(other Violation) bool {
	return v.Step == other.Step && v.Path == other.Path && v.Kind == other.Kind && slices.Equal(v.Pattern, other.Pattern)
}

// compareViolations puts first what fails the run, and then what is easiest to work from.
func compareViolations(a, b Violation) int {
	return cmp.Or(
		FalseFirst(!a.Fails(), !b.Fails()), FalseFirst(a.Advice, b.Advice), FalseFirst(a.Known, b.Known), FalseFirst(a.Cleanup, b.Cleanup),
		cmp.Compare(a.After, b.After), cmp.Compare(len(a.Input), len(b.Input)), cmp.Compare(a.Scenario, b.Scenario), cmp.Compare(a.Step+a.Path, b.Step+b.Path))
}

// Find gives the finding of that name, or nil.
func (in *Invariants) Find(name string) *Finding {
	for i := range in.All() {
		if in.Findings[i].Name() == name {
			return &in.Findings[i]
		}
	}
	return nil
}

// All gives the findings. A nil *Invariants, of a run that checked none, has none.
func (in *Invariants) All() []Finding {
	if in == nil {
		return nil
	}
	return in.Findings
}

// Plus adds what other plays found. Either side may be nil.
func (in *Invariants) Plus(other *Invariants) *Invariants {
	if other == nil {
		return in
	}
	if in == nil {
		in = &Invariants{Findings: []Finding{}}
	}
	in.Replies += other.Replies
	for _, found := range other.Findings {
		if known := in.Find(found.Name()); known != nil {
			known.add(found)
		} else {
			found.Places = slices.Clone(found.Places)
			in.Findings = appendWithin(maxFindings, in.Findings, found, func(f Finding) bool { return f.Fails() })
		}
	}
	return in
}

func (f *Finding) add(other Finding) {
	f.Count, f.Scenarios = f.Count+other.Count, f.Scenarios+other.Scenarios
	if other.Outcome == Diverged {
		f.Outcome, f.Reason = other.Outcome, other.Reason
	}
	for _, v := range other.Places {
		switch i := slices.IndexFunc(f.Places, v.SamePlace); {
		case i < 0:
			f.Places = appendWithin(MaxPlaces, f.Places, v, Violation.Fails)
		case compareViolations(v, f.Places[i]) < 0:
			f.Places[i] = v
		}
	}
}

// appendWithin keeps a list to its limit. In a full one, what fails the run takes
// the place of something that does not.
func appendWithin[E any](limit int, list []E, added E, fails func(E) bool) []E {
	if len(list) < limit {
		return append(list, added)
	}
	if i := slices.IndexFunc(list, func(e E) bool { return !fails(e) }); i >= 0 && fails(added) {
		list[i] = added
	}
	return list
}

// Settle sorts the findings and their places, and picks each one's example.
func (in *Invariants) Settle() {
	slices.SortFunc(in.All(), func(a, b Finding) int { return strings.Compare(a.Name(), b.Name()) })
	for i := range in.All() {
		if f := &in.Findings[i]; len(f.Places) > 0 {
			slices.SortStableFunc(f.Places, compareViolations)
			f.Example = new(f.Places[0])
		}
	}
}

// FindingPrefix starts the name of a finding where it stands among scenarios.
const FindingPrefix = "invariant: "

// AsScenario gives the finding in the form that reports show, with a difference for each place.
func (f *Finding) AsScenario() *Scenario {
	s := &Scenario{Name: FindingPrefix + f.Name(), Area: "invariants", Outcome: f.Outcome, Reason: f.Reason, Link: f.Link}
	s.New = f.Outcome == Diverged && !f.Fails() && !f.IsWarning()
	if f.IsWarning() {
		s.Outcome = Match // as a scenario with only advice is
	}
	for _, v := range f.Places {
		s.Differences = append(s.Differences, v.Difference)
	}
	if len(f.Places) > 0 {
		s.Repeat, s.Evidence = f.Places[0].Repeat, []Evidence{f.Places[0].Evidence}
	}
	return s
}
