package terminal

import (
	"fmt"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// Findings prints each finding of the invariants that needs attention, once.
func (p *Printer) Findings(run *result.Run) {
	for _, finding := range run.Invariants.All() {
		if finding.Outcome != result.KnownGap || p.Verbose {
			p.finding(&finding)
		}
	}
}

func (p *Printer) finding(f *result.Finding) {
	colour := yellow
	if f.Fails() {
		colour = red
	}
	p.line("%s  %s", p.paint(colour, strings.ToUpper(readable.FindingStatus(f))), p.paint(bold, readable.Text(result.FindingPrefix+f.Name())))
	p.field(2, "reason", readable.Clip(readable.Text(f.Reason), verboseWidth))
	p.field(2, "link", readable.Text(f.Link))
	if len(f.Places) > 0 {
		p.field(2, "count", fmt.Sprintf("%s in %s", readable.Count(f.Count, "time"), readable.Count(f.Scenarios, "scenario")))
	}
	// One that fails nothing gets a few lines, so that it does not bury one that does.
	for i, place := range f.Places {
		if i == 0 && f.Fails() || p.Verbose {
			p.difference(2, place.Difference)
			p.field(4, "example", readable.Text(place.Scenario))
			p.field(4, "repeat", readable.Text(place.Repeat))
		} else if i == 0 {
			p.line("  %s", readable.Headline(place.Difference))
		}
	}
	if rest := len(f.Places) - 1; rest > 0 && !p.Verbose {
		p.line("  and %s (--verbose shows all)", readable.Count(rest, "more place"))
	}
	p.line("")
}
