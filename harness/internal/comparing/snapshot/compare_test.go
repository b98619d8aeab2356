package snapshot

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

func TestABaselineIsCreditedOnlyOnceAPlayReachesIt(t *testing.T) {
	g := NewWithT(t)
	expected := Expected{Evidence: result.Evidence{Kind: result.Baseline}, Patterns: map[string]any{"first": "value"}}
	for want, observed := range map[result.Basis][]transcript.Observation{result.OnSteps: nil, result.OnBaseline: {{Key: "first", Value: "value"}}} {
		var s result.Scenario
		g.Expect(expected.Compare(&transcript.Transcript{Stopped: true, Observations: observed}, nil, &s)).To(BeEmpty())
		g.Expect(s.Basis()).To(Equal(want))
	}
}
