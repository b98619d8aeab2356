package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/report"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/recorder"
)

// sumUpLessons says what AWS made of the facts. The page is for publishing, so it names no account.
func (s *session) sumUpLessons(out io.Writer, run *result.Run, file string) error {
	lessons := report.Learn(run, recorder.WasRecorded)
	// A recording may take several runs, and the pull request brings them all.
	earlier := s.checker.Snapshots.RefutedFacts()
	lessons.Confirmed = slices.DeleteFunc(lessons.Confirmed, func(fact result.Evidence) bool { return earlier[fact.ID] })
	for _, fact := range lessons.Refuted {
		delete(earlier, fact.ID)
	}
	fmt.Fprintf(out, "AWS confirmed %s, and refuted %d.\n", readable.Count(len(lessons.Confirmed), "fact"), len(lessons.Refuted))
	for _, fact := range lessons.Refuted {
		fmt.Fprintf(out, "  refuted  %s  %s\n", readable.Text(fact.ID), readable.Text(fact.Statement))
	}
	if file == "" {
		return nil
	}
	who := s.target.Identity
	page := strings.NewReplacer(cmp.Or(who.CallerARN, who.Account), "[caller]", who.Account, "[account]").Replace(string(lessons.Markdown()) + refutedEarlier(earlier))
	if err := writeOutput(s.stdout, file, []byte(page)); err != nil {
		return err
	}
	fmt.Fprintf(out, "%s has a page for your pull request.\n", readable.Text(file))
	return nil
}

func refutedEarlier(facts map[string]bool) string {
	if len(facts) == 0 {
		return ""
	}
	ids := slices.Sorted(maps.Keys(facts))
	for i, id := range ids {
		ids[i] = "`" + strings.ReplaceAll(readable.Text(id), "`", "'") + "`"
	}
	return "\n## Facts that earlier runs refuted\n\nAWS's answers are in the snapshots, under `refuted`: " + strings.Join(ids, ", ") + "\n"
}

// shownChanges is how many changes of one snapshot are printed without --verbose.
const shownChanges = 20

func (s *session) printRecorded(out io.Writer, finished *result.Scenario) {
	switch {
	case finished.Reason == recorder.CutShort && !s.flags.verbose:
		return // the run's last line says why, once for them all
	case finished.Fails():
		s.printer.Scenario(finished)
		return
	case !recorder.WasRecorded(finished):
		fmt.Fprintf(out, "%-9s  %s: %s\n", finished.Outcome, readable.Text(finished.Name), readable.Text(finished.Reason))
		return
	case finished.Reason == recorder.Added || finished.Reason == recorder.Changed || s.flags.verbose || s.target.Kind == target.KindAWS:
		fmt.Fprintf(out, "%-9s  %s\n", finished.Reason, readable.Text(finished.Name))
	}
	for _, refuted := range finished.Refuted {
		said, answered := readable.Compare(refuted, 200)
		fmt.Fprintf(out, "  refutes %s at %s\n    fact %s\n    AWS  %s\n", readable.Text(refuted.Evidence.ID), readable.Text(readable.Headline(refuted)), said, answered)
	}
	if finished.Reason != recorder.Changed {
		return
	}
	changes := slices.DeleteFunc(slices.Clone(finished.Differences), func(d result.Difference) bool { return d.Known || d.Evidence.Kind != "" })
	for i, change := range changes {
		if i == shownChanges && !s.flags.verbose {
			fmt.Fprintf(out, "  and %s (--verbose shows all)\n", readable.Count(len(changes)-i, "more change"))
			break
		}
		was, now := readable.Compare(change, 200)
		fmt.Fprintf(out, "  %s\n    was  %s\n    now  %s\n", readable.Text(strings.TrimSpace(change.Step+" "+change.Path)), was, now)
	}
}

func (s *session) printRecording(out io.Writer, run *result.Run, builtIn bool) {
	counts, differing := map[string]int{}, 0
	for i := range run.Scenarios {
		switch finished := &run.Scenarios[i]; {
		case recorder.WasRecorded(finished):
			counts[finished.Reason]++
			if finished.Outcome != result.Match {
				differing++
			}
		case finished.Fails():
			counts["failed and not written"]++
		default:
			counts["skipped"]++
		}
	}
	var parts []string
	for _, status := range []string{recorder.Added, recorder.Changed, recorder.Unchanged, recorder.FactsOnly, "skipped", "failed and not written"} {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
		}
	}
	what := "from AWS"
	if s.target.Kind != target.KindAWS {
		what = fmt.Sprintf("as baselines of %s, not from AWS", readable.Text(s.target.Name))
	}
	fmt.Fprintf(out, "\nRecorded %s: %s.\n", what, cmp.Or(strings.Join(parts, ", "), "nothing"))
	if differing > 0 {
		fmt.Fprintf(out, "In %s the target differs from the facts, which a baseline does not excuse: list those with run --update-gaps.\n", readable.Count(differing, "scenario"))
	}
	if builtIn && counts[recorder.Added]+counts[recorder.Changed] > 0 {
		fmt.Fprintf(out, "To use them, give run --snapshots %s, or build them in.\n", readable.Text(s.flags.snapshots))
	}
}
