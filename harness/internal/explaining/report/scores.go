package report

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// scores has those of every target: in all, by evidence and by area.
type scores struct {
	Targets []targetScores
	// Bases lists those that any scenario has.
	Bases []result.Basis
	Areas []areaScores
	// Uneven says that the targets did not all run the same scenarios.
	Uneven bool
	// Recorded counts the scenarios that any target compared with a recording from AWS, out of Total.
	Recorded, Total int
	HasFindings     bool
}

type targetScores struct {
	*result.Run
	Overall result.Score
	Tallies []result.Tally
}

type areaScores struct {
	Name   string
	Scores []result.Score // one for each target
}

func scoresOf(runs []*result.Run) scores {
	var all scores
	areas, names, bases := map[string][]result.Score{}, map[string]bool{}, map[result.Basis]bool{}
	recorded, current := map[string]bool{}, currentNames(runs)
	for t, run := range runs {
		all.HasFindings = all.HasFindings || len(run.Invariants.All()) > 0
		for i := range run.Scenarios {
			s := &run.Scenarios[i]
			if areas[s.AreaName()] == nil {
				areas[s.AreaName()] = make([]result.Score, len(runs))
			}
			areas[s.AreaName()][t].Add(s)
			names[current.of(s.Name)], bases[s.Basis()] = true, true
			if s.Basis() == result.OnAWS {
				recorded[current.of(s.Name)] = true
			}
		}
		all.Targets = append(all.Targets, targetScores{run, result.ScoreOf(run.Scenarios), result.TallyByBasis(run.Scenarios)})
	}
	for _, name := range slices.Sorted(maps.Keys(areas)) {
		all.Areas = append(all.Areas, areaScores{name, areas[name]})
	}
	all.Bases = slices.DeleteFunc(result.Bases(), func(basis result.Basis) bool { return !bases[basis] })
	all.Uneven = slices.ContainsFunc(runs, func(run *result.Run) bool { return len(run.Scenarios) != len(names) })
	all.Recorded, all.Total = len(recorded), len(names)
	return all
}

// Validated says how much of the report rests on AWS itself.
func (s scores) Validated() string {
	verb := "were"
	if s.Recorded == 1 {
		verb = "was"
	}
	return fmt.Sprintf("%d of %s %s recorded on AWS.", s.Recorded, readable.Count(s.Total, "scenario"), verb)
}

// Unvalidated says what that means for the others.
func (s scores) Unvalidated() string {
	switch s.Recorded {
	case s.Total:
		return ""
	case 0:
		return "No result here is validated against AWS's own replies."
	}
	return "The others are not validated against AWS's own replies."
}

// Verdict says in a word or two how the run ended.
func (t targetScores) Verdict() string {
	word, _ := readable.Verdict(t.Run)
	if word == "fail" {
		return readable.Count(t.Failures()+t.FailedFindings(), "failure")
	}
	return word
}
