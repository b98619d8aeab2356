package search

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/verdict"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/exploring/story"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/harness/internal/recording/recorder"
)

// Side is one of the two targets.
type Side struct {
	*target.Target
	// Ledger is the ledger's folder, or empty to keep it in memory.
	Ledger string
}

const noMove = "it has no move"

// trial is a history that has been told on the reference, and whose file has been played on the target.
type trial struct {
	*story.Told
	// unusable says why the reference could not play it to its end, if it could not.
	unusable string
	leads    []lead
	// stalled says that a wait on the target ran out.
	stalled bool
}

// try tells a history on the reference, which gives a scenario file, and plays that on the target.
func (e *Explorer) try(ctx context.Context, ordered bool, tell func(*story.Teller)) (*trial, error) {
	var teller *story.Teller
	definition := &scenario.Definition{ID: "explored/history", Body: func(p *play.Play) {
		teller = story.NewTeller(p, ordered, e.Inventor.Abilities)
		tell(teller)
	}}
	attempt := recorder.Play(ctx, e.Against.Target, e.Against.Ledger, definition, false)
	t := &trial{Told: &teller.Told}
	played, err := e.conclude(ctx, e.Against, definition, attempt, t.Made)
	switch {
	case err != nil:
		return nil, err
	case attempt.Transcript.Stopped:
		t.unusable = readable.Headline(played.Differences[len(played.Differences)-1])
	case len(t.History.Moves) == 0:
		t.unusable = noMove
	}
	if t.unusable != "" {
		return t, nil
	}
	if err := recorder.Fill(ctx, e.Against.Target, t.File, attempt.Transcript); err != nil {
		return nil, err
	}
	return e.judge(ctx, t, t.File)
}

// retell is try for a history that is already known.
func (e *Explorer) retell(ctx context.Context, h story.History) (*trial, error) {
	return e.try(ctx, h.Ordered, func(t *story.Teller) {
		for _, move := range h.Moves {
			t.Do(move)
		}
	})
}

// judge plays a file on the target, and gives a trial like the earlier one, with that file.
func (e *Explorer) judge(ctx context.Context, earlier *trial, file *scenariofile.File) (*trial, error) {
	played, err := e.playFile(ctx, e.Target, file, earlier.Made)
	told := *earlier.Told
	told.File = file
	return &trial{Told: &told, leads: e.leadsOf(&played, &told), stalled: slices.ContainsFunc(played.Differences, verdict.TimedOut)}, err
}

// playFile checks the invariants only on the target, since the reference is not what is judged.
func (e *Explorer) playFile(ctx context.Context, on Side, file *scenariofile.File, made map[string]string) (result.Scenario, error) {
	definition := file.Definition()
	attempt := recorder.Play(ctx, on.Target, on.Ledger, definition, on == e.Target)
	if _, err := definition.Own.Compare(attempt.Transcript, nil, &attempt.Result); err != nil {
		return result.Scenario{}, err
	}
	return e.conclude(ctx, on, definition, attempt, made)
}

// conclude gives the result of a play, or an error if no more can be played.
func (e *Explorer) conclude(ctx context.Context, on Side, d *scenario.Definition, attempt play.Attempt, made map[string]string) (result.Scenario, error) {
	played := (&verdict.Judge{Target: on.Target, Invariants: verdict.Strict}).Conclude(d, attempt)
	if on.Kind == target.KindEmulator && !slices.ContainsFunc(played.Differences, verdict.Unanswered) {
		removeLeaks(context.WithoutCancel(ctx), on, attempt, made)
	}
	defer e.countPlay()
	for _, difference := range played.Differences {
		switch {
		case difference.Step != "clean-up":
		case on.Kind == target.KindAWS:
			return played, fmt.Errorf("%w: resources were left behind: %s", target.ErrUnusable, difference.Message)
		default:
			e.counting.Lock()
			e.Tally.Untidy++
			e.counting.Unlock()
		}
	}
	if err := errors.Join(attempt.Fatal, ctx.Err()); err != nil || !slices.ContainsFunc(played.Differences, verdict.Unanswered) {
		return played, err
	}
	return played, on.Alive(ctx)
}
