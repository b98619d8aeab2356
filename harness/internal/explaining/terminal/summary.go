package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// Summary prints what blocked a run's scenarios, its outcomes, its score for each kind of evidence, and its verdict.
func (p *Printer) Summary(run *result.Run) {
	p.blockers(run)
	score := result.ScoreOf(run.Scenarios)
	target := readable.Text(run.Target)
	if run.Shard != nil {
		target += fmt.Sprintf(" (shard %d/%d)", run.Shard.Index, run.Shard.Count)
	}
	p.line("%s on %s in %.1fs", readable.Count(score.Total, "scenario"), p.paint(bold, target), run.Seconds)
	p.field(2, "outcomes", readable.Outcomes(score))
	p.field(2, "score", fmt.Sprintf("coverage %s, divergence %s", readable.Coverage(score), readable.Divergence(score)))
	for _, tally := range result.TallyByBasis(run.Scenarios) {
		p.field(2, "evidence", readable.Basis(tally.Basis)+": "+readable.Tally(tally, score.Total))
	}
	p.field(2, "invariants", readable.Invariants(run.Invariants))
	p.detours(run)
	p.remark(run, "new", "added or revised since the known-gaps file was written, so unable to fail the run (--update-gaps takes them in)",
		func(s *result.Scenario) bool { return s.New })
	p.remark(run, "flaky", "whose attempts did not all end alike",
		func(s *result.Scenario) bool { return s.Flaky })
	p.remark(run, "advice", "with differences that fail nothing (--verbose shows them)",
		func(s *result.Scenario) bool {
			return slices.ContainsFunc(s.Differences, func(d result.Difference) bool { return d.Advice })
		})
	p.verdict(run)
}

func (p *Printer) remark(run *result.Run, label, text string, applies func(*result.Scenario) bool) {
	count := 0
	for i := range run.Scenarios {
		if applies(&run.Scenarios[i]) {
			count++
		}
	}
	if count > 0 {
		p.field(2, label, readable.Count(count, "scenario")+" "+text)
	}
}

func (p *Printer) verdict(run *result.Run) {
	word, why := readable.Verdict(run)
	colour := red
	if run.Passes() && run.Judged() {
		colour = green
	} else if run.Passes() {
		colour = yellow
	}
	p.line("%s", strings.TrimSpace(p.paint(colour, strings.ToUpper(word))+"  "+why))
}
