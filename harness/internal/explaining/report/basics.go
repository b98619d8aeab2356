package report

import (
	"fmt"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/terminal"
)

// basics is what the probe found of a target, and what blocked its scenarios.
type basics struct {
	Faulty, Others []result.Basic
	Blockages      []result.Blockage
	// Blocked counts scenarios.
	Blocked int
	// Unknown says what the target answers to an operation that it lacks.
	Unknown string
	gaveUp  bool
}

func basicsOf(run *result.Run) basics {
	b := basics{Blockages: result.Blockages(run.Scenarios)}
	for _, blockage := range b.Blockages {
		b.Blocked += len(blockage.Scenarios)
	}
	if run.Probe != nil {
		b.Unknown, b.gaveUp = terminal.UnknownOperation(run.Probe.NotImplemented), run.Probe.GaveUp != ""
	}
	for _, basic := range run.Probe.All() {
		if basic.Faulty() {
			b.Faulty = append(b.Faulty, basic)
		} else {
			b.Others = append(b.Others, basic)
		}
	}
	return b
}

// HasBasics reports whether there is anything to say.
func (b basics) HasBasics() bool { return len(b.Faulty)+len(b.Others)+b.Blocked > 0 }

// Blocking gives "3 things block 40 scenarios".
func (b basics) Blocking() string {
	verb := "block"
	if len(b.Blockages) == 1 {
		verb = "blocks"
	}
	return fmt.Sprintf("%s %s %s", readable.Count(len(b.Blockages), "thing"), verb, readable.Count(b.Blocked, "scenario"))
}

// Probed sums up the probe, or is empty if the run made none.
func (b basics) Probed() string {
	total := len(b.Faulty) + len(b.Others)
	if total == 0 {
		return ""
	}
	if b.gaveUp {
		return "the probe gave up, so one broken basic may have failed many scenarios"
	}
	return fmt.Sprintf("the probe found a bug in %d of %s", len(b.Faulty), readable.Count(total, "basic thing"))
}
