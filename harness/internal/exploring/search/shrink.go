package search

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/exploring/story"
)

const (
	// stallCost is what a play that uses up the target's patience counts for, in plays.
	stallCost = 25
	// maxRetold bounds the trials that are kept, since the shrinking of one cause tries much the same histories as that of another.
	maxRetold = 1000
)

// shrinker makes one trial as small as it can while it still shows one cause.
type shrinker struct {
	*Explorer
	cause string
	best  *trial
	// plays is how many more it may spend on the reference.
	plays int
	tried map[string]bool
}

func (s *shrinker) shrinkHistory(ctx context.Context) error {
	for progress := true; progress; {
		progress = false
		for _, pass := range []func(*trial, lead) iter.Seq[story.History]{s.alreadyTold, cutShort, withoutMoves, withoutEdits, merged, fewerResources, s.simpler} {
			smaller, err := s.repeat(ctx, pass)
			if err != nil {
				return err
			}
			progress = progress || smaller
		}
	}
	return nil
}

// repeat takes the first of a pass's histories that still shows the cause, until none does.
func (s *shrinker) repeat(ctx context.Context, pass func(*trial, lead) iter.Seq[story.History]) (progress bool, err error) {
	for again := true; again; {
		again = false
		shown, _ := s.best.find(s.cause)
		for candidate := range pass(s.best, shown) {
			if again, err = s.accept(ctx, candidate); err != nil {
				return progress, err
			} else if again {
				progress = true
				break
			}
		}
	}
	return progress, nil
}

func (s *shrinker) accept(ctx context.Context, candidate story.History) (bool, error) {
	candidate = candidate.Relettered()
	key := fmt.Sprint(candidate)
	t := s.retold[key]
	if s.tried[key] || t == nil && (s.plays <= 0 || s.budgetIsSpent()) {
		return false, nil
	}
	if s.tried[key] = true; t == nil {
		var err error
		if t, err = s.retell(ctx, candidate); err != nil {
			return false, err
		}
		if s.plays--; t.stalled {
			s.plays -= stallCost
		}
		if len(s.retold) == maxRetold {
			clear(s.retold)
		}
		s.retold[key] = t
	}
	if !s.showsCause(t) {
		return false, nil
	}
	s.best = t
	return true, nil
}

// showsCause reports whether a trial shows the cause as well as the best does.
func (s *shrinker) showsCause(t *trial) bool {
	shown, shows := t.find(s.cause)
	// A file should have the call that shows its cause, and not leave that to clean-up.
	if before, _ := s.best.find(s.cause); !shows || shown.Cleanup && !before.Cleanup {
		return false
	}
	// A cause that is known is shrunk only to find another move to steer round.
	return !s.known[s.cause] || !s.isAvoided(t, shown)
}

// edited gives the trial's history after a change.
func edited(t *trial, change func(*story.History)) story.History {
	h := t.History.Clone()
	change(&h)
	return h
}

// alreadyTold offers the shortest history that showed the cause while another was being shrunk, which costs no play.
func (s *shrinker) alreadyTold(best *trial, shown lead) iter.Seq[story.History] {
	size := func(t *trial) int { return len(fmt.Sprint(t.History)) }
	return func(yield func(story.History) bool) {
		// Another history may derail in the same way for another reason, which would teach nothing of this one.
		if shown.derails() {
			return
		}
		shortest := best
		for _, key := range slices.Sorted(maps.Keys(s.retold)) {
			if _, shows := s.retold[key].find(s.cause); shows && size(s.retold[key]) < size(shortest) {
				shortest = s.retold[key]
			}
		}
		if shortest != best {
			yield(shortest.History)
		}
	}
}

func cutShort(t *trial, shown lead) iter.Seq[story.History] {
	return func(yield func(story.History) bool) {
		if shown.move+1 < len(t.History.Moves) {
			yield(edited(t, func(h *story.History) { h.Moves = h.Moves[:shown.move+1] }))
		}
	}
}

// withoutMoves drops the longest runs first, so that a change set goes with its execution, and a stack with its delete.
func withoutMoves(t *trial, _ lead) iter.Seq[story.History] {
	return func(yield func(story.History) bool) {
		count := len(t.History.Moves)
		for length := count - 1; length > 0; length-- {
			for start := count - length; start >= 0; start-- {
				// A long run is worth a play only at the start, or just before the last move.
				if length > 2 && start > 0 && start+length != count-1 {
					continue
				}
				if !yield(edited(t, func(h *story.History) { h.Moves = slices.Delete(h.Moves, start, start+length) })) {
					return
				}
			}
		}
	}
}

// withoutEdits drops all edits but those that add, then all that are about one resource, and then each alone.
func withoutEdits(t *trial, _ lead) iter.Seq[story.History] {
	return func(yield func(story.History) bool) {
		without := func(drop func(move, index int, e story.Edit) bool) bool {
			dropped := false
			h := edited(t, func(h *story.History) {
				for i, move := range t.History.Moves {
					h.Moves[i].Edits = nil
					for k, edit := range move.Edits {
						if drop(i, k, edit) {
							dropped = true
						} else {
							h.Moves[i].Edits = append(h.Moves[i].Edits, edit)
						}
					}
				}
			})
			return !dropped || yield(h)
		}
		goOn := without(func(_, _ int, e story.Edit) bool { return e.What != story.Add })
		for _, wholly := range []bool{true, false} {
			for i, move := range t.History.Moves {
				for k, edit := range move.Edits {
					goOn = goOn && without(func(at, index int, e story.Edit) bool {
						return wholly && edit.ID != "" && e.ID == edit.ID || !wholly && at == i && index == k
					})
				}
			}
		}
	}
}

// merged joins two deployments into one, at the place of the later one or else of the earlier.
func merged(t *trial, _ lead) iter.Seq[story.History] {
	return func(yield func(story.History) bool) {
		moves, previous := t.History.Moves, -1
		for i, move := range moves {
			if move.Verb != story.Deploy && move.Verb != story.Plan {
				continue
			}
			if previous >= 0 && !(yield(edited(t, func(h *story.History) {
				h.Moves[i].Edits = slices.Concat(moves[previous].Edits, move.Edits)
				h.Moves = slices.Delete(h.Moves, previous, previous+1)
			})) && yield(edited(t, func(h *story.History) {
				h.Moves[previous].Edits = slices.Concat(moves[previous].Edits, move.Edits)
				h.Moves = slices.Delete(h.Moves, i, i+1)
			}))) {
				return
			}
			previous = i
		}
	}
}

// fewerResources leaves out a resource, and does to the first resource what was done to that one.
func fewerResources(t *trial, _ lead) iter.Seq[story.History] {
	return func(yield func(story.History) bool) {
		var added []story.Edit
		for _, move := range t.History.Moves {
			added = append(added, slices.DeleteFunc(slices.Clone(move.Edits), func(e story.Edit) bool { return !e.What.Adds() })...)
		}
		for _, other := range added[min(1, len(added)):] {
			if !yield(edited(t, func(h *story.History) {
				for i, move := range h.Moves {
					h.Moves[i].Edits = slices.DeleteFunc(move.Edits, func(e story.Edit) bool { return e == other })
					// An update that is left with nothing to do would be refused.
					if len(h.Moves[i].Edits) == 0 && (move.Verb == story.Deploy || move.Verb == story.Plan) {
						h.Moves[i].Edits = []story.Edit{{What: story.Change, ID: other.ID}}
					}
				}
				*h = h.Renamed(func(id string) string {
					if id == other.ID {
						return added[0].ID
					}
					return id
				})
			})) {
				return
			}
		}
	}
}

// simpler puts a plain way in the place of each elaborate one.
func (s *shrinker) simpler(t *trial, _ lead) iter.Seq[story.History] {
	return func(yield func(story.History) bool) {
		goOn := true
		offer := func(change func(*story.History)) { goOn = goOn && yield(edited(t, change)) }
		for i, move := range t.History.Moves {
			if move.Verb == story.Plan {
				offer(func(h *story.History) { h.Moves[i].Verb = story.Deploy })
			}
			if slices.ContainsFunc(move.Edits, isOtherTrouble) && s.Inventor.Abilities.Has(story.Reject) {
				for _, rejection := range [][]story.Edit{{{What: story.Reject, ID: "A"}}, {{What: story.Add, ID: "Bad"}, {What: story.Reject, ID: "Bad"}}} {
					offer(func(h *story.History) {
						h.Moves[i].Edits = append(slices.DeleteFunc(h.Moves[i].Edits, isOtherTrouble), rejection...)
					})
				}
			}
			for k, edit := range move.Edits {
				if plain := plainer(edit); plain != edit {
					offer(func(h *story.History) { h.Moves[i].Edits[k] = plain })
				}
				if edit.What == story.AddChild { // A nested stack makes every update a change, so the plain resource must change too.
					offer(func(h *story.History) {
						h.Moves[i].Edits[k].What = story.Add
						for later := i + 1; later < len(h.Moves); later++ {
							if verb := h.Moves[later].Verb; verb == story.Deploy || verb == story.Plan {
								h.Moves[later].Edits = append(h.Moves[later].Edits, story.Edit{What: story.Change, ID: edit.ID})
							}
						}
					})
				}
			}
		}
		if t.History.Ordered && !t.History.HasTrouble() {
			offer(func(h *story.History) { h.Ordered = false })
		}
	}
}

// isOtherTrouble reports whether an edit makes an operation fail in a longer way than a rejected value does.
func isOtherTrouble(e story.Edit) bool {
	return e.What.IsTrouble() && e.What != story.Reject && e.What != story.NoRollback
}

// plainer gives the edit that may do in another's place, or else that one.
func plainer(e story.Edit) story.Edit {
	switch e.What {
	case story.Add:
		e.Other = "" // in the root
	case story.AddBucket, story.AddChild:
		e.What = story.Add
	case story.Export:
		e.What = story.Output
	case story.Replace, story.Refer, story.ReferAttribute, story.UseParameter, story.Choose, story.Metadata,
		story.Retain, story.RetainLater, story.RetainReplaced:
		e.What, e.Other = story.Change, ""
	case story.Tag:
		e.What, e.ID = story.Change, "A"
	}
	return e
}
