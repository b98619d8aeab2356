package recorder

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/snapshot"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/verdict"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/secrets"
)

// The Reason in the result of a scenario that was recorded. Its outcome is [result.Match], or [result.KnownGap]
// if the target differs from its facts. If it Changed, its other differences are the changes to the snapshot.
const (
	Added     = "new"
	Changed   = "changed"
	Unchanged = "unchanged"
	// FactsOnly is a scenario that passed, and takes no snapshot.
	FactsOnly = "nothing to record"
)

// CutShort is the reason of a scenario that was under way when the run ended.
const CutShort = "the run ended before it was recorded"

const keptValidated = "it was recorded on AWS, and a baseline never replaces that"

// Recorder records on one target.
type Recorder struct {
	// Checker has the target, the snapshots and the markers' rules.
	Checker *verdict.Checker
	// Ledger is the ledger's folder, or empty to keep it in memory.
	Ledger string
	// Verify asks for a second play, which must match the first.
	Verify bool
}

// Record records a scenario. Nothing is written unless [WasRecorded] holds of
// the result. An error means that no more can be recorded.
func (r *Recorder) Record(ctx context.Context, d *scenario.Definition) (result.Scenario, error) {
	if unplayed, ok := r.Checker.Unplayed(d); ok {
		return unplayed, nil
	}
	j := &job{Recorder: r, ctx: ctx, target: r.Checker.Target, definition: d, result: d.Result()}
	started, record := time.Now(), j.recordSnapshot
	if d.IsFile() {
		record = j.recordFile
	}
	if err := record(); err != nil {
		j.end(result.Error, err.Error())
	}
	r.Checker.Excuse(d, &j.result)
	j.result.Seconds = time.Since(started).Seconds()
	if j.fatal == nil && ctx.Err() == nil && slices.ContainsFunc(j.result.Differences, verdict.Unanswered) {
		j.fatal = j.target.Alive(ctx)
	}
	// What clean-up left behind must still be shown, unless the run's own error covers it.
	leftBehind := slices.ContainsFunc(j.result.Differences, func(d result.Difference) bool { return d.Step == "clean-up" })
	if j.result.Fails() && (j.fatal != nil || ctx.Err() != nil && !leftBehind) {
		j.end(result.Error, CutShort)
	}
	return j.result, j.fatal
}

// A job is the recording of one scenario.
type job struct {
	*Recorder
	ctx        context.Context
	target     *target.Target
	definition *scenario.Definition
	result     result.Scenario
	fatal      error
	// learnt holds the secrets of the latest play.
	learnt secrets.Learnt
}

func (j *job) onAWS() bool { return j.target.Kind == target.KindAWS }

func (j *job) end(outcome result.Outcome, reason string) {
	j.result.Outcome, j.result.Reason = outcome, reason
}

// play plays a scenario, and compares it with what expect gives for its transcript.
func (j *job) play(d *scenario.Definition, expect func(*transcript.Transcript) snapshot.Expected) (play.Attempt, error) {
	attempt := Play(j.ctx, j.target, j.Ledger, d, true)
	j.fatal, j.learnt = attempt.Fatal, secrets.Learn(attempt.Transcript.Calls)
	_, err := expect(attempt.Transcript).Compare(attempt.Transcript, j.Checker.Ignores(d), &attempt.Result)
	return attempt, err
}

// passes makes an attempt the job's result, and reports whether the job may go on.
func (j *job) passes(attempt play.Attempt) bool {
	j.result = j.Checker.Conclude(j.definition, attempt)
	return j.result.Outcome == result.Match
}

// verified is passes for the second play. It adds, to each difference from the
// recording, the line that would settle it.
func (j *job) verified(attempt play.Attempt, settle func(result.Difference, remedy) string) bool {
	if j.passes(attempt) {
		return true
	}
	if j.result.Outcome == result.Diverged {
		j.result.Reason = "a second play did not match the first"
	}
	for i, d := range j.result.Differences {
		switch {
		case strings.HasPrefix(d.Message, snapshot.Overruled):
			j.result.Differences[i].Message = "AWS contradicted a fact here in the first play, and answered otherwise in the second"
		case d.Evidence.Kind != result.Fact && d.Kind.InReply():
			j.result.Differences[i].Message = "to settle it, " + settle(d, remedyFor(d, attempt.Transcript))
		case d.Kind == result.StaleSnapshot:
			j.result.Differences[i].Message = "the two plays made different requests: take what varies from the names that the harness generates"
		}
	}
	return false
}

func (j *job) origin() snapshot.Origin {
	return snapshot.Origin{Target: j.target.Name, IsAWS: j.onAWS()}
}

// refuseSecrets fails if a check holds something that must not be stored.
func (j *job) refuseSecrets(checks []snapshot.Check) error {
	credentials, err := j.target.Config.Credentials.Retrieve(j.ctx)
	if err != nil {
		return fmt.Errorf("reading the credentials, to keep them out of the snapshot: %w", err)
	}
	scanner := secrets.NewScanner(j.target.Identity, credentials).Knowing(j.learnt)
	var found []string
	for _, check := range checks {
		for _, finding := range scanner.Scan(check.Expect) {
			found = append(found, fmt.Sprintf("in %q, %s", check.Key, finding))
		}
	}
	if len(found) == 0 {
		return nil
	}
	j.result.Calls, j.result.Invariants = nil, nil // they hold it too, and would go into the results file
	return fmt.Errorf("refused, since %s: mask it, or take less of the reply", strings.Join(found, "; "))
}

// recorded ends a job whose recording is on the disk.
func (j *job) recorded(status string, evidence result.Evidence, changes []result.Difference) {
	j.result.Differences, j.result.Timelines = changes, nil
	if !slices.Contains(j.result.Evidence, evidence) {
		j.result.Evidence = append(j.result.Evidence, evidence)
	}
	j.end(result.Match, status)
}

// WasRecorded reports whether a result is of a scenario whose recording is up to date.
func WasRecorded(s *result.Scenario) bool {
	return s.Outcome.Passes() && slices.Contains([]string{Added, Changed, Unchanged, FactsOnly}, s.Reason)
}
