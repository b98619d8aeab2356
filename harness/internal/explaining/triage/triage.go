package triage

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// Analysis is the triage of one run.
type Analysis struct {
	Target string `json:"target"`
	// Differences counts all but advice, in as many scenarios as Differing.
	Differences int     `json:"differences"`
	Differing   int     `json:"differing"`
	Causes      []Cause `json:"causes"` // most worth fixing first
	// Flaky and Stale name scenarios that need attention for no cause above.
	Flaky []string `json:"flaky,omitempty"`
	Stale []string `json:"stale,omitempty"`
}

// Cause is one fault of the target.
type Cause struct {
	// Title names it, and no other cause of the run has the same.
	Title string `json:"title"`
	Harm  Harm   `json:"harm"`
	// Signature is that of its example. Operations lists all that show it, if there are several.
	Signature
	Operations []string `json:"operations,omitempty"`
	// Trait is what its requests have, and those that went well lack.
	Trait string `json:"trait,omitempty"`
	// Blocker is the id of the probe's basic thing that it is a fault of.
	Blocker string `json:"blocker,omitempty"`
	// Mixed says that nothing tells its differences apart, though they may be of several bugs.
	Mixed bool `json:"mixed,omitempty"`
	// Invariant names the finding that the fault is, if it breaks one. Count says how
	// often, and Reach in how many scenarios, none of which need differ.
	Invariant string `json:"invariant,omitempty"`
	Count     int    `json:"count,omitempty"`
	Reach     int    `json:"reach,omitempty"`
	// Scenarios names all that differ by it. In Fixes of them it is the only cause.
	Scenarios []string `json:"scenarios"`
	Fixes     int      `json:"fixes"`
	// Blocks counts those of them that it kept from reaching their subject.
	Blocks int `json:"blocks,omitempty"`
	// Avoided counts the scenarios that took another way round it.
	Avoided int `json:"avoided,omitempty"`
	// Unknown counts the scenarios in which no marker or known gap covers it.
	Unknown int `json:"unknown"`
	// Folded counts the differences that only follow from it.
	Folded int `json:"folded"`
	// Evidence counts its scenarios by what the difference in each rests on.
	Evidence map[result.EvidenceKind]int `json:"evidence"`
	Example  Example                     `json:"example"`
}

// ownSteps stands in Cause.Evidence for a call or a wait that a scenario merely
// needs to go well.
const ownSteps result.EvidenceKind = "steps"

// Analyse finds and ranks the causes of a run's differences, known gaps included.
func Analyse(run *result.Run) Analysis {
	analysis := Analysis{Target: run.Target}
	subjects := diagnose(run).subjects
	for _, subject := range subjects {
		s := subject.scenario
		if s.Flaky {
			analysis.Flaky = append(analysis.Flaky, s.Name)
		}
		if s.Outcome == result.StaleMarker {
			analysis.Stale = append(analysis.Stale, s.Name)
		}
		analysis.Differences += len(subject.symptoms)
		analysis.Differing += min(len(subject.symptoms), 1)
	}
	analysis.Causes = causesOf(subjects)
	for i, c := range analysis.Causes {
		for j := 0; j < len(subjects) && c.Blocker != ""; j++ {
			if slices.Contains(subjects[j].scenario.Avoided, c.Blocker) {
				analysis.Causes[i].Avoided++
			}
		}
	}
	for _, finding := range run.Invariants.All() {
		if finding.Outcome == result.StaleMarker {
			analysis.Stale = append(analysis.Stale, result.FindingPrefix+finding.Name())
		} else if len(finding.Places) > 0 && !finding.IsWarning() {
			analysis.Causes = withFinding(analysis.Causes, finding, finding.Places)
		}
	}
	rank(analysis.Causes)
	return analysis
}

// Titles gives each difference of a run, advice aside, the title of its cause.
func Titles(run *result.Run) map[*result.Difference]string {
	titles := map[*result.Difference]string{}
	for _, s := range diagnose(run).subjects {
		for _, f := range s.symptoms {
			titles[f.difference] = f.root().fault.title
		}
	}
	return titles
}

func causesOf(subjects []subject) []Cause {
	samples, folded := map[string][]sample{}, map[string]int{}
	for _, s := range subjects {
		shown := map[string]*symptom{}
		for _, f := range s.symptoms {
			if f.follows != nil {
				folded[f.root().fault.title]++
			} else if first := shown[f.fault.title]; first == nil || first.difference.Known && !f.difference.Known {
				shown[f.fault.title] = f
			}
		}
		for title, f := range shown {
			samples[title] = append(samples[title], sample{f, s.scenario, len(shown) == 1})
		}
	}
	causes := make([]Cause, 0, len(samples))
	for title, its := range samples {
		causes = append(causes, causeOf(its, folded[title]))
	}
	rank(causes)
	return causes
}

func causeOf(samples []sample, folded int) Cause {
	best := typical(samples)
	c := Cause{
		Title: best.fault.title, Harm: best.fault.harm, Signature: best.signature, Trait: best.trait,
		Mixed: best.fault.vague && len(samples) > 1, Folded: folded, Evidence: map[result.EvidenceKind]int{}, Example: best.example(),
	}
	operations := map[string]bool{}
	for _, s := range samples {
		c.Scenarios = append(c.Scenarios, s.in.Name)
		c.Evidence[cmp.Or(s.difference.Evidence.Kind, ownSteps)]++
		operations[s.signature.Operation] = true
		if s.fault.harm.rank() < c.Harm.rank() {
			c.Harm = s.fault.harm
		}
		c.Blocker = cmp.Or(c.Blocker, s.blocker)
		if s.alone {
			c.Fixes++
		}
		if s.in.Blocked != nil && (s.difference.Stopped || s.blocker != "") {
			c.Blocks++
		}
		if !s.difference.Known {
			c.Unknown++
		}
	}
	if delete(operations, ""); len(operations) > 1 {
		c.Operations = slices.Sorted(maps.Keys(operations))
	}
	return c
}

func (c Cause) reach() int { return max(c.Reach, c.Avoided, len(c.Scenarios)) }

// rank puts the most harmful first, and of those the one that reaches the most scenarios.
func rank(causes []Cause) {
	slices.SortFunc(causes, func(a, b Cause) int {
		return cmp.Or(cmp.Compare(a.Harm.rank(), b.Harm.rank()), cmp.Compare(b.reach(), a.reach()),
			cmp.Compare(b.Fixes, a.Fixes), cmp.Compare(a.Invariant, b.Invariant), cmp.Compare(a.Title, b.Title))
	})
}
