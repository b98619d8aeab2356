package normalise

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// Demands lists all that a scenario asks and requires of a target, without the words
// that depend on the play. Unlike the fingerprint, it covers reads, waits and facts.
func (n *Normaliser) Demands() []string {
	var demands []string
	for _, call := range n.transcript.Calls {
		if call.Purpose == transcript.Step {
			demands = append(demands, n.request(call))
		}
	}
	for _, e := range n.transcript.Expectations {
		demands = append(demands, n.steady(fmt.Sprintf("%s %t %s %s", e.Fact, e.Weak, e.Subject, pattern.Spell(e.Want))))
	}
	// How often a scenario pages through a listing depends on what else is there.
	return append(slices.Compact(demands), n.fingerprint())
}

// Claim digests what one step requires. It is the same on every target, and changes when the step does.
func (n *Normaliser) Claim(e transcript.Expectation) string {
	sum := sha256.Sum256([]byte(n.steady(e.Subject + " " + pattern.Spell(e.Want))))
	return hex.EncodeToString(sum[:4])
}

func (n *Normaliser) steady(text string) string {
	for _, volatile := range []*regexp.Regexp{expressions().timestamp, expressions().uuid} {
		text = volatile.ReplaceAllString(text, "*")
	}
	var out strings.Builder
	n.blur(&out, text)
	return out.String()
}
