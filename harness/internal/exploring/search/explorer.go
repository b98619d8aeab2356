package search

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/gaps"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/exploring/invent"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
)

const (
	// batch is how many histories are invented from the same knowledge. It is fixed, so that
	// the number that are played at once has no effect on what is found.
	batch = 8
	// maxFruitless is how often a cause is followed up to no purpose before it is passed over.
	maxFruitless = 3
)

// ErrCornered says that no history is left that keeps clear of what has been found.
var ErrCornered = errors.New("every history now meets a cause that is already known")

// Explorer is one run.
type Explorer struct {
	Target, Against Side
	Inventor        invent.Inventor
	// Gaps may be nil.
	Gaps *gaps.File
	// Count and Until, where not zero, end the run after that many histories, or at that time.
	Count int
	Until time.Time
	// Budget, if not zero, is when shrinking ends too.
	Budget time.Time
	// ShrinkPlays bounds the plays on the reference that one finding may take.
	ShrinkPlays int
	Procs       int
	// Found is given each finding, and Progress is called after each play on either side. No two calls overlap.
	Found    func(*Finding) error
	Progress func()

	Tally Tally

	// known has the causes that have been reported, or that the known gaps list.
	known map[string]bool
	// fruitless counts, for each cause, the times that shrinking it led to nothing new.
	fruitless map[string]int
	// retold has the trials that shrinking has played, by their histories.
	retold map[string]*trial
	// counting guards the Tally while the plays of a batch overlap.
	counting sync.Mutex
}

// Tally counts what a run has done.
type Tally struct {
	Histories, Plays, Findings int
	// Listed counts the causes that the known gaps have, and Unrepeated the differences that did not come again.
	Listed, Unrepeated int
	// Unusable counts the histories that the reference could not play, by the reason.
	Unusable map[string]int
	// Lacking lists the operations that the target does not have.
	Lacking []string
	// Untidy counts the plays whose clean-up failed on an emulator.
	Untidy int
}

// Run explores until the count or the time is reached. An error ends it early, with what it has.
func (e *Explorer) Run(ctx context.Context) error {
	e.known, e.fruitless, e.retold, e.Tally.Unusable = map[string]bool{}, map[string]int{}, map[string]*trial{}, map[string]int{}
	for first := 0; (e.Count == 0 || first < e.Count) && !e.timeIsUp(); first += batch {
		trials, err := e.tryBatch(ctx, first)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		empty := 0
		for _, t := range trials {
			if t.unusable == noMove {
				empty++
			} else if err := e.consider(ctx, t); err != nil {
				return err
			}
		}
		if empty == batch {
			return ErrCornered
		}
	}
	return nil
}

func (e *Explorer) countPlay() {
	e.counting.Lock()
	defer e.counting.Unlock()
	e.Tally.Plays++
	e.Progress()
}

func isPast(limit time.Time) bool { return !limit.IsZero() && time.Now().After(limit) }

func (e *Explorer) budgetIsSpent() bool { return isPast(e.Budget) }

func (e *Explorer) timeIsUp() bool { return isPast(e.Until) || e.budgetIsSpent() }

func (e *Explorer) tryBatch(ctx context.Context, first int) ([]*trial, error) {
	trials := make([]*trial, batch)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(e.Procs)
	for i := range trials {
		group.Go(func() (err error) {
			if number := first + i; (e.Count == 0 || number < e.Count) && !e.timeIsUp() && ctx.Err() == nil {
				ordered, tell := e.Inventor.Invent(number)
				trials[i], err = e.try(ctx, ordered, tell)
			}
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(trials, func(t *trial) bool { return t == nil }), err
}

// consider follows up each lead of a trial that can still teach something.
func (e *Explorer) consider(ctx context.Context, t *trial) error {
	if e.Tally.Histories++; t.unusable != "" {
		e.Tally.Unusable[t.unusable]++
		return nil
	}
	e.Inventor.Learn(t.Told)
	// A difference may be a fluke. One more play finds that out for less than shrinking would cost.
	replay := sync.OnceValues(func() (*trial, error) { return e.judge(ctx, t, t.File) })
	for _, l := range t.leads {
		if e.noteIfKnown(l); e.fruitless[l.cause] >= maxFruitless || e.known[l.cause] && (!l.derails() || e.isAvoided(t, l) || e.timeIsUp()) {
			continue
		}
		again, err := replay()
		if _, repeats := again.find(l.cause); err == nil && repeats {
			err = e.followUp(ctx, t, l.cause)
		} else if err == nil {
			e.Tally.Unrepeated++
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// noteIfKnown keeps from being reported a cause that the known gaps list, and an operation that the target lacks.
func (e *Explorer) noteIfKnown(l lead) {
	switch {
	case e.known[l.cause]:
	case l.Difference.Kind == result.NotImplemented:
		e.known[l.cause], e.Tally.Lacking = true, append(e.Tally.Lacking, l.Difference.Operation)
	case e.Gaps.ListsCause(l.Title, l.Invariant, &l.Difference):
		e.known[l.cause] = true
		e.Tally.Listed++
	}
}

// isAvoided reports whether histories now keep clear of the move that shows a lead.
func (e *Explorer) isAvoided(t *trial, l lead) bool {
	return e.Inventor.Avoids(t.History.Moves[:l.move], t.Before[l.move], t.History.Moves[l.move])
}

// followUp shrinks a trial, to report its cause if that is new, and to steer round it if it derails.
func (e *Explorer) followUp(ctx context.Context, t *trial, cause string) error {
	s := &shrinker{Explorer: e, cause: cause, best: t, plays: e.ShrinkPlays, tried: map[string]bool{}}
	if err := s.shrinkHistory(ctx); err != nil {
		return err
	}
	shrunk := s.best
	shown, _ := shrunk.find(cause)
	isNew := !e.known[cause] && !shrunk.follows(shown)
	if isNew {
		if repeats, err := s.confirm(ctx); err != nil || !repeats {
			e.fruitless[cause]++
			return err
		}
	}
	if shown.derails() && shown.move == len(shrunk.History.Moves)-1 && !e.isAvoided(shrunk, shown) {
		e.Inventor.Avoid(shrunk.Told)
	} else if !isNew {
		e.fruitless[cause]++
	}
	if !isNew {
		return nil
	}
	e.known[cause] = true
	finding := s.finding()
	if e.Gaps.Entry(&scenario.Definition{ID: finding.File.Name}) != nil {
		e.Tally.Listed++
		return nil
	}
	e.Tally.Findings++
	return e.Found(finding)
}
