package verdict

import (
	"cmp"
	"fmt"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/gaps"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/invariant"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
)

// ApplyGaps gives a finished scenario the outcome that the known gaps call for.
func (j *Judge) ApplyGaps(d *scenario.Definition, s *result.Scenario) {
	if j.Gaps == nil {
		return
	}
	if j.markNew(d, s); s.Outcome == result.Skipped {
		s.New, s.Revised = false, false
		return
	}
	j.Gaps.MarkUnsupported(s)
	e := j.Gaps.Expected(d)
	// A scenario with no entry is affected only if it shows a flaky cause, and no marker has decided its outcome.
	if !e.ExpectsDifferences() || !j.Gaps.Entry(d).ExpectsDifferences() && (s.Outcome != s.Actual() || !e.Pair(s.DifferenceRefs()).Varies) {
		return
	}
	if _, s.Link = e.Notes(); s.Excused() && e.OnlyBlocked() {
		return
	}
	verdict, reason := j.byEntry(e, s)
	switch {
	case s.Outcome == result.StaleMarker && verdict.Passes():
		// A stale marker elsewhere, such as an ignored path, still fails the run.
	case s.Stale != "" && verdict.Passes():
		s.Overrule(result.StaleMarker, s.Stale)
	case verdict == s.Actual():
		s.Outcome, s.Observed, s.Reason = verdict, "", joined(reason, s.Reason)
	default:
		s.Overrule(verdict, reason)
	}
}

// markNew keeps what an upgrade brought from failing the run.
func (j *Judge) markNew(d *scenario.Definition, s *result.Scenario) {
	age := j.Gaps.AgeOf(d, s.SnapshotCounts())
	for _, finding := range s.Invariants.All() {
		unseen := !j.Gaps.KnowsInvariant(finding.Invariant, d)
		// The release that added this invariant also made scenarios see a repeated key, so they count as revised.
		if unseen && finding.Invariant == invariant.RepeatedKey && !d.IsFile() && age == gaps.Known {
			age = gaps.Revised
		}
	}
	s.New, s.Revised = age != gaps.Known, age == gaps.Revised
	for _, finding := range s.Invariants.All() {
		for i := range finding.Places {
			finding.Places[i].New = s.New || j.AllowProgress && finding.Places[i].Revealed || !j.Gaps.KnowsInvariant(finding.Invariant, d)
		}
	}
}

func (j *Judge) byEntry(e *gaps.Entry, s *result.Scenario) (result.Outcome, string) {
	actual, file := s.Actual(), j.Gaps.Path
	p := e.Pair(s.DifferenceRefs())
	if outcome, reason := j.progress(e, s, p); outcome != "" {
		return outcome, Progress + reason
	}
	switch {
	case len(p.Fresh) > 0 && p.OnlyRevealed():
		return actual, j.explainFresh(p) + ", met only since a known gap has closed (--allow-progress passes that)"
	case len(p.Fresh) > 0:
		return actual, j.explainFresh(p)
	case actual == result.Match && (e.Flaky || len(p.Closed) == 0 && !e.NeedsFixing):
		return result.Match, ""
	case actual == result.Match:
		return result.StaleMarker, j.dropEntry("it now matches")
	case s.Flaky && !e.Flaky && !p.Varies:
		return actual, fmt.Sprintf(`its attempts differ: set "flaky": true on its entry in %s, or run again with --update-gaps`, file)
	case len(p.Closed) > 0 && !e.Flaky:
		return result.StaleMarker, fmt.Sprintf("%s closed, the first at %s: drop what closed from %s, or run again with --update-gaps",
			readable.Count(len(p.Closed), "known gap"), p.Closed[0], file)
	default:
		return result.KnownGap, j.reasonOf(e)
	}
}

// Progress starts the reason of whatever passes only by [Judge.AllowProgress].
const Progress = "progress: "

// progress gives the outcome of a scenario that does better than its entry says and in
// no way worse, if that is allowed.
func (j *Judge) progress(e *gaps.Entry, s *result.Scenario, p gaps.Pairing) (result.Outcome, string) {
	closed := len(p.Closed) > 0 && !e.Flaky
	switch {
	case !j.AllowProgress || !p.OnlyRevealed() || s.Flaky && !e.Flaky && !p.Varies:
	case len(p.Fresh) > 0:
		return result.KnownGap, "it gets further, and meets " + readable.Count(len(p.Fresh), "difference")
	case s.Actual() == result.Match && (closed || e.NeedsFixing && !e.Flaky):
		return result.Match, "it now matches"
	case closed:
		return result.KnownGap, readable.Count(len(p.Closed), "known gap") + " closed"
	}
	return "", ""
}

// explainFresh also says, of a value that was wrong before too, what it used to be.
func (j *Judge) explainFresh(p gaps.Pairing) string {
	p.Replaced(func(old gaps.Pin, d *result.Difference) {
		d.Message = joined(result.AnotherWrongValue+readable.Value(old.Got), d.Message)
	})
	return fmt.Sprintf("%s not in %s", readable.Count(len(p.Fresh), "difference"), j.Gaps.Path)
}

func (j *Judge) dropEntry(why string) string {
	return fmt.Sprintf("%s: drop its entry from %s, or run again with --update-gaps", why, j.Gaps.Path)
}

func (j *Judge) reasonOf(e *gaps.Entry) string {
	reason, _ := e.Notes()
	return cmp.Or(reason, "listed in "+j.Gaps.Path)
}

func joined(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "; " + second
}
