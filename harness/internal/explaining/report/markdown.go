package report

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/triage"
)

// These keep a target's part well within the 65,536 characters of a GitHub comment.
const (
	markdownCauses    = 10
	markdownScenarios = 20
	markdownValue     = 200
)

type markdown struct{ bytes.Buffer }

// Markdown gives a summary for a pull request or a CI job.
func Markdown(runs []*result.Run) ([]byte, error) {
	var m markdown
	b := scoresOf(runs)
	m.line("## CloudFormation parity\n")
	m.line("%s\n", strings.TrimSpace("**"+b.Validated()+"** "+b.Unvalidated()))
	m.scoreboard(b)
	m.areas(b)
	for _, t := range b.Targets {
		m.target(t)
		m.basics(basicsOf(t.Run))
		m.attention(t.Run)
		m.causes(t.Run)
	}
	return m.Bytes(), nil
}

func (m *markdown) line(format string, args ...any) { fmt.Fprintf(m, format+"\n", args...) }

func (m *markdown) row(cells ...string) { m.line("| %s |", strings.Join(cells, " | ")) }

func (m *markdown) header(cells ...string) {
	m.row(cells...)
	m.line("%s|", strings.Repeat("|---", len(cells)))
}

func (m *markdown) scoreboard(b scores) {
	m.header("Target", "Run", "Coverage", "Divergence", "Invariants")
	for _, t := range b.Targets {
		m.row(code(t.Target), t.Verdict(), readable.Coverage(t.Overall), readable.Divergence(t.Overall), readable.Invariants(t.Invariants))
	}
	m.line("\nCoverage is the share of scenarios that reached their subject and came to a verdict. Divergence is the share of those that differ, known gaps included.\n")
	if b.Uneven {
		m.line("**The targets did not run the same scenarios.**\n")
	}
}

func (m *markdown) areas(b scores) {
	m.line("<details><summary>Coverage and divergence by area</summary>\n")
	heads := []string{"Area"}
	for _, t := range b.Targets {
		heads = append(heads, code(t.Target)+" coverage", "divergence")
	}
	m.header(heads...)
	for _, area := range b.Areas {
		cells := []string{code(area.Name)}
		for _, score := range area.Scores {
			cells = append(cells, readable.Coverage(score), readable.Divergence(score))
		}
		m.row(cells...)
	}
	m.line("\n</details>\n")
}

func (m *markdown) target(t targetScores) {
	m.line("### %s\n\n%s.\n", code(t.Target), readable.Outcomes(t.Overall))
	for _, tally := range t.Tallies {
		m.line("- %s: %s", readable.Basis(tally.Basis), readable.Tally(tally, t.Overall.Total))
	}
	m.line("")
}

// basics lists what blocks scenarios, and the faults that the probe found.
func (m *markdown) basics(b basics) {
	if b.Blocked > 0 {
		m.line("**%s.**\n", b.Blocking())
		m.header("Blocked", "By")
		for _, blockage := range b.Blockages[:min(len(b.Blockages), markdownCauses)] {
			m.row(strconv.Itoa(len(blockage.Scenarios)), short(blockage.Says))
		}
		m.more(len(b.Blockages)-markdownCauses, "more thing")
	}
	if len(b.Faulty) == 0 {
		return
	}
	m.line("<details><summary>Before the run, %s</summary>\n", b.Probed())
	m.header("On AWS", "Found", "Instead, scenarios")
	for _, basic := range b.Faulty[:min(len(b.Faulty), markdownScenarios)] {
		m.row(short(basic.Says), short(basic.Found), short(basic.Instead))
	}
	m.more(len(b.Faulty)-markdownScenarios, "more bug")
	m.line("</details>\n")
}

// attention lists what fails the run, and then what is new or flaky. What is blocked was counted above, and goes last.
func (m *markdown) attention(run *result.Run) {
	if run.Incomplete != "" {
		m.line("**The run is incomplete:** %s\n", code(run.Incomplete))
	}
	var failing, others, blocked []*result.Scenario
	// A finding goes first, since one can explain many scenarios.
	rows := run.Rows()
	for _, s := range slices.Concat(rows[len(run.Scenarios):], rows[:len(run.Scenarios)]) {
		switch {
		case s.Fails() && s.Blocked != nil:
			blocked = append(blocked, s)
		case s.Fails():
			failing = append(failing, s)
		case s.New || s.Flaky:
			others = append(others, s)
		}
	}
	listed := slices.Concat(failing, others, blocked)
	if len(listed) == 0 {
		return
	}
	m.header("Scenario", "Outcome", "Evidence", "Why")
	for _, s := range listed[:min(len(listed), markdownScenarios)] {
		m.row(code(s.Name), readable.Status(s), readable.Basis(s.Basis()), code(gist(s)))
	}
	m.more(len(listed)-markdownScenarios, "more scenario")
}

func (m *markdown) causes(run *result.Run) {
	causes := triage.Analyse(run).Causes
	if len(causes) == 0 {
		return
	}
	m.line("<details><summary>What to fix first (%s)</summary>\n", readable.Count(len(causes), "cause"))
	for i, c := range causes[:min(len(causes), markdownCauses)] {
		d := c.Example.Difference
		want, got := readable.Compare(d, markdownValue)
		m.line("%d. %s", i+1, code(c.String()))
		m.line("    - %s (%s)", c.Impact(), c.EvidenceCounts())
		m.line("    - example: %s", code(c.Example.Scenario))
		if c.Example.Trigger != "" {
			m.line("    - trigger: %s", short(c.Example.Trigger))
		}
		m.line("    - found: %s", short(readable.Headline(d)))
		m.line("    - %s: %s", d.Evidence.Speaker(), code(want.String()))
		m.line("    - target: %s", code(got.String()))
		for _, detail := range why(d) {
			m.line("    - %s: %s", detail.Label, short(detail.Text))
		}
		m.line("    - repeat: %s", code(c.Example.Repeat))
	}
	m.more(len(causes)-markdownCauses, "more cause")
	m.line("</details>\n")
}

func (m *markdown) more(count int, noun string) {
	if count > 0 {
		m.line("\nAnd %s.", readable.Count(count, noun))
	}
	m.line("")
}

func short(text string) string { return code(readable.Clip(text, markdownValue)) }

// code sets text so that nothing in it is markup, a link or a mention, inside a
// table or out of one. Backticks cannot do that: | and \ mean other things in a table.
func code(text string) string {
	if text == "" {
		return ""
	}
	runes := []rune(readable.Clip(readable.Text(text), 1000))
	var out strings.Builder
	for i, r := range runes {
		if isMarkup(runes, i) {
			fmt.Fprintf(&out, "&#%d;", r)
		} else {
			out.WriteRune(r)
		}
	}
	return "<code>" + out.String() + "</code>"
}

func isMarkup(text []rune, i int) bool {
	before, after := string(text[max(i-3, 0):i]), string(text[i+1:min(i+3, len(text))])
	switch text[i] {
	case '_': // harmless inside a word, as in CREATE_FAILED
		return before == "" || after == "" || !unicode.IsLetter(text[i-1]) || !unicode.IsLetter(text[i+1])
	case ':':
		return after == "//"
	case '.':
		return strings.EqualFold(before, "www")
	}
	return strings.ContainsRune("<>&\\`*[]|~$@", text[i])
}
