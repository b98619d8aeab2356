package verdict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/gaps"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/invariant"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
)

// Collect moves what the invariants found from the scenarios to the run, where each
// finding stands once, and sets that against the known gaps. All is every scenario
// that the run could have chosen.
func (j *Judge) Collect(run *result.Run, all []*scenario.Definition) {
	gather(run)
	entries := j.Gaps.Findings(all[0].IsFile())
	for i := range run.Invariants.All() {
		if finding := &run.Invariants.Findings[i]; entries[finding.Name()] != nil {
			j.judgeFinding(entries[finding.Name()], finding)
		}
	}
	// A finding may show in one scenario only, so it has gone only if all ran as the file knows them.
	if run.Invariants != nil && j.Invariants != Advice && !j.AllowProgress && gaps.IsWhole(run, all) &&
		!slices.ContainsFunc(run.Scenarios, func(s result.Scenario) bool { return s.New }) {
		for name, e := range entries {
			if run.Invariants.Find(name) == nil && !e.Flaky {
				id, subject, _ := strings.Cut(name, " ")
				run.Invariants.Findings = append(run.Invariants.Findings, result.Finding{
					Invariant: id, Subject: subject, Outcome: result.StaleMarker, Reason: j.dropEntry("no reply breaks it now"), Link: e.Link,
				})
			}
		}
	}
	run.Settle()
}

func gather(run *result.Run) {
	for i := range run.Scenarios {
		s := &run.Scenarios[i]
		for _, finding := range s.Invariants.All() {
			for k := range finding.Places {
				finding.Places[k].Scenario, finding.Places[k].Repeat = s.Name, s.Repeat
			}
		}
		run.Invariants, s.Invariants = run.Invariants.Plus(s.Invariants), nil
	}
}

// judgeFinding does not fail a listed place that has gone, since some show only if the timing is right.
func (j *Judge) judgeFinding(e *gaps.Entry, finding *result.Finding) {
	var differences []*result.Difference
	for i := range finding.Places {
		differences = append(differences, &finding.Places[i].Difference)
	}
	anywhere := *e
	anywhere.NeedsFixing = e.NeedsFixing || e.Flaky
	finding.Outcome, finding.Reason, finding.Link = result.KnownGap, j.reasonOf(e), e.Link
	if p := anywhere.Pair(differences); len(p.Fresh) > 0 {
		finding.Outcome, finding.Reason = result.Diverged, j.explainFresh(p)
	}
}

// UpdateGaps writes a run's differences to the known gaps, and then judges the run,
// which must not have been judged before. It returns a line that says what changed.
func (j *Judge) UpdateGaps(run *result.Run, all []*scenario.Definition) (string, error) {
	for _, s := range run.Scenarios {
		if slices.ContainsFunc(s.Differences, interrupted) {
			return "", fmt.Errorf("%s was not updated, since %s was interrupted", j.Gaps.Path, s.Name)
		}
	}
	gather(run)
	summary, err := j.Gaps.Update(run, all, invariant.IDs())
	if err != nil {
		return "", err
	}
	byID := scenario.ByID(all)
	for i := range run.Scenarios {
		j.ApplyGaps(byID[run.Scenarios[i].Name], &run.Scenarios[i])
	}
	return summary, nil
}
