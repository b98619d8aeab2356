package result

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"
)

func TestAFormat1FileOpensWhole(t *testing.T) {
	g := NewWithT(t)
	run, err := Read("testdata/format-1.json")
	g.Expect(err).NotTo(HaveOccurred())
	copied := filepath.Join(t.TempDir(), "copy.json")
	g.Expect(os.WriteFile(copied, run.Encode(), 0o600)).To(Succeed())
	original, _ := os.ReadFile("testdata/format-1.json")
	written, _ := os.ReadFile(copied)
	before, after := gjson.ParseBytes(original).Map(), gjson.ParseBytes(written).Map()
	for name, member := range before {
		g.Expect(after[name].Raw).To(MatchJSON(member.Raw), name)
	}
}

func TestWeakFactsOfTheFirstReleaseGetTheirOwnGrades(t *testing.T) {
	g := NewWithT(t)
	path := filepath.Join(t.TempDir(), "old.json")
	g.Expect(os.WriteFile(path, []byte(`{"format": 1, "target": "moto", "endpoint": "http://127.0.0.1:5000", "scenarios": [
		{"name": "a", "outcome": "match", "evidence": [
			{"kind": "fact", "id": "F-LIFE-01", "grade": "documented", "source": "the guide"},
			{"kind": "fact", "id": "F-NOOP-08", "grade": "reported", "source": "a thread (weak evidence)"},
			{"kind": "fact", "id": "F-INFER-01", "grade": "reported", "source": "us (weak evidence)"},
			{"kind": "baseline", "source": "embedded"}]}]}`), 0o600)).To(Succeed())
	run, err := Read(path)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(run.Scenarios[0].Evidence[1:]).To(Equal([]Evidence{
		{Kind: Fact, ID: "F-NOOP-08", Grade: Rumoured, Source: "a thread", Advice: true},
		{Kind: Fact, ID: "F-INFER-01", Grade: Inferred, Source: "us", Advice: true},
		{Kind: Baseline, Source: "embedded", Advice: true},
	}))
	g.Expect(run.Evidence).To(Equal([]Tally{{OnAWS, 0, 0}, {Basis(Documented), 1, 1}}))
}

func TestTheFirstReleaseCreditsNoBaselineThatAScenarioStoppedBefore(t *testing.T) {
	run := Run{Target: "embedded", Scenarios: []Scenario{{
		Outcome: Diverged, Evidence: []Evidence{{Kind: Baseline, Source: "embedded"}}, Differences: []Difference{{Kind: WrongValue, Stopped: true}},
	}}}
	run.migrateEvidence()
	NewWithT(t).Expect(run.Scenarios[0].Basis()).To(Equal(OnSteps))
}

func TestABadFileIsRefusedWithItsPlace(t *testing.T) {
	const head = `{"format": 1, "target": "t", "scenarios": [` + "\n"
	for want, text := range map[string]string{
		"not a results file":                  `{"format": 1}`,
		"upgrade parity":                      `{"format": 2}`,
		`:2: scenario "a" has the outcome`:    head + `{"name": "a", "outcome": "ok"}]}`,
		`:2: scenario "" has no name`:         head + `{"outcome": "match"}]}`,
		`:3: scenario "a" appears twice`:      head + `{"name": "a", "outcome": "match"},` + "\n" + `{"name": "a", "outcome": "match"}]}`,
		`difference of the unknown kind "so"`: head + `{"name": "a", "outcome": "diverged", "differences": [{"kind": "so"}]}]}`,
		"there is no shard 3 of 2":            head + `], "shard": {"index": 3, "count": 2}}`,
	} {
		path := filepath.Join(t.TempDir(), "results.json")
		NewWithT(t).Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestKnownGapsDoNotImproveTheScore(t *testing.T) {
	scenarios := []Scenario{{Outcome: Match}, {Outcome: Diverged}, {Outcome: Unsupported}, {Outcome: Error}, {Outcome: Skipped}}
	before := ScoreOf(scenarios)
	for i := 1; i <= 3; i++ {
		scenarios[i].Overrule(KnownGap, "known")
	}
	for _, score := range []Score{before, ScoreOf(scenarios)} {
		NewWithT(t).Expect([]float64{score.Coverage, score.Divergence}).To(Equal([]float64{0.4, 0.5}))
	}
}

func TestObserveGivesTheWorstOutcomeAndIgnoresAdvice(t *testing.T) {
	g := NewWithT(t)
	g.Expect(Observe([]Difference{{Kind: Broken, Advice: true}})).To(Equal(Match))
	g.Expect(Observe([]Difference{{Kind: Missing}})).To(Equal(Diverged))
	g.Expect(Observe([]Difference{{Kind: NotImplemented}, {Kind: Missing}})).To(Equal(Unsupported))
	g.Expect(Observe([]Difference{{Kind: NotImplemented}, {Kind: Broken}})).To(Equal(Error))
}

func TestCombineKeepsTheFailureAndNoticesVariation(t *testing.T) {
	g := NewWithT(t)
	at := func(path string) Scenario {
		return Scenario{Outcome: Diverged, Differences: []Difference{{Path: path}}}
	}
	g.Expect(Combine([]Scenario{{Outcome: Match}, at("a")})).To(And(HaveField("Outcome", Diverged), HaveField("Flaky", true)))
	g.Expect(Combine([]Scenario{at("a"), at("b")}).Flaky).To(BeTrue())
	g.Expect(Combine([]Scenario{at("a"), at("a")}).Flaky).To(BeFalse())
}

func TestAPlaceHoldsNothingThatVariesBetweenRuns(t *testing.T) {
	d := Difference{Path: `Stacks.#(StackId=="a.b/1").Tags.12.Key`}
	NewWithT(t).Expect(d.Place().Path).To(Equal("Stacks.#.Tags.#.Key"))
}

func TestEncodeLaysOutTheWholeRun(t *testing.T) {
	run, err := Read("testdata/format-1.json")
	if err != nil {
		t.Fatal(err)
	}
	run.Incomplete, run.Scenarios = "interrupted", append(run.Scenarios, Scenario{Name: "z", Outcome: Match})
	if got, want := string(run.Encode()), string(LayOut(run, 1)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func FuzzSplitPathLosesNothing(f *testing.F) {
	f.Add(`Stacks.#(StackId=="a.b/1").Tags.12.a\.b`)
	f.Add(`).(.\`)
	f.Fuzz(func(t *testing.T, path string) {
		if got := strings.Join(SplitPath(path), "."); got != path {
			t.Errorf("%q became %q", path, got)
		}
	})
}
