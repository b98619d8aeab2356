package report

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// awkward is text that means something in every format.
const awkward = "</code></pre><marquee onclick='x'>]]>&amp; | `a` **b** _c_ ~~d~~ [e](f) http://example.com www.example.com me@example.com \\ \n# g \x1b[31m\x00"

// sampleRuns gives two targets, with text in every field that a target or a user fills.
func sampleRuns(text string) []*result.Run {
	recorded, baseline := result.Evidence{Kind: result.AWS, Source: text}, result.Evidence{Kind: result.Baseline}
	difference := result.Difference{
		Step: text, Operation: "cloudformation.DescribeStacks", Path: "Stacks.0.StackStatusReason", Kind: result.WrongValue,
		Want: result.JSON("expected"), Got: result.JSON(text), Message: text, Evidence: recorded,
		Failure: &events.Summary{Resource: text, Status: text, Reason: text}, Request: result.JSON(text),
	}
	probe := &result.Probe{Basics: []result.Basic{
		{ID: text, Says: text, State: result.Avoided, Found: text, Instead: text, Scenario: "stacks/known"}, {ID: "fine", Says: text, State: result.Works},
	}}
	return []*result.Run{
		{Target: "first", Probe: probe, Scenarios: []result.Scenario{
			{
				Name: "stacks/" + text, Outcome: result.Diverged, Title: text, Repeat: text, Evidence: []result.Evidence{recorded},
				Differences: []result.Difference{difference},
				Timelines:   []result.Timeline{{Step: text, Actual: []events.Summary{{Resource: text, Status: text, Reason: text}}}},
			},
			{Name: "stacks/known", Outcome: result.KnownGap, Reason: text, Link: "javascript:void(0)", Evidence: []result.Evidence{recorded}},
			{Name: "exports/broken", Outcome: result.Error, Reason: text},
			{Name: "exports/blocked", Outcome: result.Unsupported, Blocked: &result.Blocker{By: text, Says: text}},
			{Name: "exports/same", Outcome: result.Match, Evidence: []result.Evidence{baseline}},
		}},
		{Target: "second " + text, Incomplete: text, Scenarios: []result.Scenario{{Name: "exports/same", Area: text, Outcome: result.Match}}},
	}
}

// parsed gives a page's elements and attribute names, and apart from them its text.
func parsed(t *testing.T, page []byte) (markup []string, text string) {
	t.Helper()
	root, err := html.Parse(bytes.NewReader(page))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text += node.Data
			continue
		}
		markup = append(markup, node.Data)
		for _, attribute := range node.Attr {
			markup = append(markup, attribute.Key)
		}
	}
	return markup, text
}

func renderedMarkdown(runs []*result.Run) ([]byte, error) {
	source, err := Markdown(runs)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe())).Convert(source, &page)
	return page.Bytes(), err
}

func TestTextStaysText(t *testing.T) {
	for name, render := range map[string]func([]*result.Run) ([]byte, error){"HTML": HTML, "Markdown": renderedMarkdown} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			plainPage, err := render(sampleRuns("plain"))
			g.Expect(err).NotTo(HaveOccurred())
			awkwardPage, err := render(sampleRuns(awkward))
			g.Expect(err).NotTo(HaveOccurred())
			want, _ := parsed(t, plainPage)
			markup, text := parsed(t, awkwardPage)
			g.Expect(slices.Sorted(slices.Values(markup))).To(Equal(slices.Sorted(slices.Values(want))))
			g.Expect(text).To(ContainSubstring(readable.Value(result.JSON(awkward))))
			g.Expect(string(awkwardPage)).NotTo(Or(ContainSubstring("\x1b"), ContainSubstring(`href="javascript`)))
		})
	}
}

func TestJUnitCountsErrorsAndKeepsAwkwardText(t *testing.T) {
	g := NewWithT(t)
	text, err := JUnit(sampleRuns(awkward))
	g.Expect(err).NotTo(HaveOccurred())
	var file junitFile
	g.Expect(xml.Unmarshal(text, &file)).To(Succeed())
	g.Expect(file.junitCounts).To(Equal(junitCounts{Tests: 7, Failures: 2, Errors: 2, Skipped: 1}))
	g.Expect(file.Suites[0].Cases[0].Failure.Text).To(ContainSubstring(readable.Value(result.JSON(awkward))))
	g.Expect(file.Suites[0].Properties.List).To(ContainElement(junitProperty{"probe.fine", "works"}))
	g.Expect(file.Suites[0].Cases[3].Properties).To(ContainElement(junitProperty{"blocked-by", readable.Text(awkward)}))
}

func TestMarkdownOpensWithWhatIsValidatedAndWhatBlocks(t *testing.T) {
	text, err := Markdown(sampleRuns("plain"))
	NewWithT(t).Expect(string(text), err).To(And(
		HavePrefix("## CloudFormation parity\n\n**2 of 5 scenarios were recorded on AWS.** The others are not"),
		ContainSubstring("**1 thing blocks 1 scenario.**"), ContainSubstring("a bug in 1 of 2 basic things"), ContainSubstring("- failure: <code>plain"),
	))
}

func TestARenamedScenarioKeepsOneRow(t *testing.T) {
	g := NewWithT(t)
	later := &result.Run{Scenarios: []result.Scenario{{Name: "a/new", Formerly: []string{"a/old"}}}}
	g.Expect(currentNames([]*result.Run{{Scenarios: []result.Scenario{{Name: "a/old"}}}, later}).of("a/old")).To(Equal("a/new"))
	g.Expect(scoresOf([]*result.Run{{Scenarios: []result.Scenario{{Name: "a/old"}}}, later})).To(And(HaveField("Total", 1), HaveField("Uneven", false)))
	both := &result.Run{Scenarios: []result.Scenario{{Name: "a/new"}, {Name: "a/old"}}}
	g.Expect(currentNames([]*result.Run{both, later}).of("a/old")).To(Equal("a/old"), "neither result may hide the other")
}

func TestWhatTargetsHaveInCommonIsKeptOnce(t *testing.T) {
	g := NewWithT(t)
	one, other := sampleRuns("a rare text")[0], sampleRuns("a rare text")[0]
	other.Target = "other"
	page, err := HTML([]*result.Run{one, other})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(strings.Count(string(page), `"a rare text"`)).To(Equal(1))
}
