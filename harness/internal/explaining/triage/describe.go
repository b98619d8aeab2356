package triage

import (
	"fmt"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// String names the cause in one line.
func (c Cause) String() string {
	if c.Invariant == "" {
		return c.Title
	}
	return c.Title + " (" + result.FindingPrefix + readable.Text(c.Invariant) + ")"
}

// Impact says what fixing the cause would gain.
func (c Cause) Impact() string {
	broken := fmt.Sprintf("an invariant broken %s in %s", readable.Count(c.Count, "time"), readable.Count(c.Reach, "scenario"))
	if len(c.Scenarios) == 0 {
		if c.Unknown == 0 {
			broken += "; a known gap"
		}
		return c.Harm.Words() + "; " + broken
	}
	text := fmt.Sprintf("%s; the only cause in %d of %s", c.Harm.Words(), c.Fixes, readable.Count(len(c.Scenarios), "scenario"))
	if c.Blocks > 0 {
		text += fmt.Sprintf("; it blocks %d", c.Blocks)
	}
	if c.Avoided > 0 {
		text += fmt.Sprintf("; %d took another way round it", c.Avoided)
	}
	if known := len(c.Scenarios) - c.Unknown; known > 0 {
		text += fmt.Sprintf("; a known gap in %d", known)
	}
	if c.Invariant != "" {
		text += "; " + broken
	}
	if c.Folded > 0 {
		text += "; " + readable.Count(c.Folded, "consequence") + " folded in"
	}
	if c.Mixed {
		text += "; these may be several bugs that look alike"
	}
	return text
}

// EvidenceCounts counts the cause's scenarios by their kind of evidence.
func (c Cause) EvidenceCounts() string {
	var parts []string
	for _, kind := range append(result.EvidenceKinds(), ownSteps) {
		if n := c.Evidence[kind]; n > 0 {
			parts = append(parts, fmt.Sprintf("%s: %d", readable.Evidence(kind), n))
		}
	}
	return strings.Join(parts, ", ")
}
