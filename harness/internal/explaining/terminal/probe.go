package terminal

import (
	"fmt"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

const (
	shownBlockers = 10
	blockerWidth  = 160
)

// Probe prints all that a probe found.
func (p *Printer) Probe(target string, probe *result.Probe) {
	p.line("Probed %s in %.1fs", p.paint(bold, readable.Text(target)), probe.Seconds)
	colours := map[result.State]style{result.Works: green, result.Untested: faint, result.Avoided: yellow, result.Lacking: red}
	for _, basic := range probe.Basics {
		p.line("  %s %-15s %s", p.paint(colours[basic.State], fmt.Sprintf("%-8s", basic.State)), basic.ID, basic.Says)
		p.field(11, "found", readable.Text(basic.Found))
		if basic.Instead != "" {
			p.field(11, "instead", "scenarios "+basic.Instead)
		}
	}
	p.field(2, "gave up", readable.Text(probe.GaveUp))
	p.line("An unknown operation %s.", UnknownOperation(probe.NotImplemented))
}

// UnknownOperation ends a sentence that starts "An unknown operation".
func UnknownOperation(refusal *result.Refusal) string {
	if refusal == nil {
		return "gets no refusal, so one that the target lacks will count as a difference or an error"
	}
	answer := fmt.Sprintf("gets %s (HTTP %d)", readable.Text(refusal.Code), refusal.HTTPStatus)
	switch refusal.Told {
	case result.ByStandard:
		return answer + ", which counts as not implemented"
	case result.ByWords:
		return fmt.Sprintf("%s with words that count as not implemented: %s", answer, readable.Text(refusal.Message))
	}
	return answer + `, which could mean anything: answer 501, or list the reply under "unsupported" in the known gaps`
}

// blockers opens a summary with what kept scenarios from their subjects.
func (p *Printer) blockers(run *result.Run) {
	blockages, blocked := result.Blockages(run.Scenarios), 0
	for _, blockage := range blockages {
		blocked += len(blockage.Scenarios)
	}
	if len(blockages) == 0 {
		return
	}
	subject := fmt.Sprintf("These %d things block", len(blockages))
	if len(blockages) == 1 {
		subject = "This one thing blocks"
	}
	p.line("%s", p.paint(bold, fmt.Sprintf("%s %s:", subject, readable.Count(blocked, "scenario"))))
	for i, blockage := range blockages {
		if i == shownBlockers && !p.Verbose {
			p.line("        and %d more (--verbose shows all)", len(blockages)-i)
			break
		}
		p.line("  %4d  %s", len(blockage.Scenarios), readable.Clip(readable.Text(blockage.Says), blockerWidth))
	}
	p.line("")
}

// detours says, for each fault that the probe found a way round, how many scenarios took it.
func (p *Printer) detours(run *result.Run) {
	if run.Probe != nil && run.Probe.GaveUp != "" {
		p.field(2, "probe", "gave up, so one broken basic may have failed many scenarios (if the target was slow to start, run again): "+readable.Text(run.Probe.GaveUp))
	}
	for _, basic := range run.Probe.All() {
		p.remark(run, "avoided", fmt.Sprintf("had to %s (see %s)", basic.Instead, basic.Scenario),
			func(s *result.Scenario) bool { return slices.Contains(s.Avoided, basic.ID) })
	}
	p.remark(run, "added", "about a broken basic that the chosen ones met", func(s *result.Scenario) bool { return s.BroughtIn })
}
