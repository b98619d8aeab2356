package recorder

import (
	"strings"
	"testing"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

func TestTheRemedyStartsAtTheObservedValue(t *testing.T) {
	played := &transcript.Transcript{Observations: []transcript.Observation{{Key: "stack", Path: "Stacks.0"}}}
	for want, d := range map[string]result.Difference{
		`Mask("$.Outputs[*].OutputValue", "")`: {Kind: result.WrongValue, Path: "Stacks.0.Outputs.2.OutputValue"},
		`Mask("$.Tags", "")`:                   {Kind: result.Extra, Path: "Stacks.0.Tags.1"},
		`Mask("$['a.b']", "")`:                 {Kind: result.WrongID, Path: `Stacks.0.a\.b`},
		`Unordered("Zones")`:                   {Kind: result.WrongOrder, Path: "Stacks.0.Zones"},
	} {
		d.Step = "stack"
		r := remedyFor(d, played)
		if _, err := pattern.ParseIgnore(r.path); err != nil || !strings.HasSuffix(optionFor(d, r), want) {
			t.Errorf("got %s (%v), want %s", optionFor(d, r), err, want)
		}
	}
}
