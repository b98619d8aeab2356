package result

import "slices"

// Basis is the one thing that a scenario's verdict is counted under: a recording
// from AWS if it has one, and otherwise the grade of its weakest enforced fact.
type Basis string

// The bases, other than the grades.
const (
	OnAWS      Basis = "aws"
	OnHistory  Basis = "history"
	OnBaseline Basis = "baseline" // it has no enforced fact, but a baseline that counts
	OnSteps    Basis = "steps"    // only its own calls and waits could fail it
	NotPlayed  Basis = "not-played"
)

// Bases lists every basis, strongest first.
func Bases() []Basis {
	bases := []Basis{OnAWS, OnHistory}
	for _, grade := range Grades() {
		bases = append(bases, Basis(grade))
	}
	return append(bases, OnBaseline, OnSteps, NotPlayed)
}

// Kind gives the kind of evidence behind the basis, or "".
func (b Basis) Kind() EvidenceKind {
	switch b {
	case OnAWS, OnHistory, OnBaseline:
		return EvidenceKind(b)
	case OnSteps, NotPlayed:
		return ""
	}
	return Fact
}

// Basis goes by the evidence that the scenario came as far as checking.
func (s *Scenario) Basis() Basis {
	basis, weakest := OnSteps, -1
	if s.Outcome == Skipped && len(s.Differences) == 0 {
		basis = NotPlayed
	}
	for _, e := range s.Evidence {
		switch {
		case e.Kind == AWS || e.Kind == History:
			return Basis(e.Kind)
		case e.Advice:
		case e.Kind == Fact:
			weakest = max(weakest, slices.Index(Grades(), e.Grade))
		case e.Kind == Baseline:
			basis = OnBaseline
		}
	}
	if weakest >= 0 {
		return Basis(Grades()[weakest])
	}
	return basis
}

// Tally counts the scenarios of one basis.
type Tally struct {
	Basis     Basis `json:"basis"`
	Scenarios int   `json:"scenarios"`
	Match     int   `json:"match"`
}

// TallyByBasis is the one account of a run's evidence. It starts with [OnAWS], even
// if nothing rests on that, and leaves out every other basis that nothing does.
func TallyByBasis(scenarios []Scenario) []Tally {
	scores := map[Basis]Score{}
	for i := range scenarios {
		basis := scenarios[i].Basis()
		score := scores[basis]
		score.Add(&scenarios[i])
		scores[basis] = score
	}
	var tallies []Tally
	for _, basis := range Bases() {
		if score := scores[basis]; score.Total > 0 || basis == OnAWS {
			tallies = append(tallies, Tally{basis, score.Total, score.Matched()})
		}
	}
	return tallies
}
