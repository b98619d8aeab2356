package gaps

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// Reveal marks the differences, and the broken invariants, that the play met only
// since it got past the step at which the entry says that it stops.
func (e *Entry) Reveal(s *result.Scenario, marks []transcript.Mark) {
	passed, found := e.passedStop(s, marks)
	if !found {
		return
	}
	calls := 0 // those made before the step that used to stop it
	if passed >= 0 {
		calls = marks[passed].After
	}
	places := make(map[string]int, len(marks))
	for i, mark := range marks {
		places[mark.Step] = i
	}
	for _, d := range s.DifferenceRefs() {
		if place, isStep := places[d.Step]; isStep {
			d.Revealed = place > passed
		} else { // a snapshot's check, which goes with its call
			d.Revealed = d.Call == 0 || d.Call > calls
		}
	}
	for _, finding := range s.Invariants.All() {
		for i := range finding.Places {
			finding.Places[i].Revealed = finding.Places[i].After >= calls
		}
	}
}

// OnlyRevealed reports whether every fresh difference was hidden by a gap that has closed:
// it lies beyond the step that used to stop the scenario, or within what used to be missing.
func (p Pairing) OnlyRevealed() bool {
	closed := indexByPlace(p.Closed)
	return !slices.ContainsFunc(p.Fresh, func(d *result.Difference) bool {
		segments := result.SplitPath(d.Path)
		for n := range segments {
			if len(closed.at(&result.Difference{Step: d.Step, Key: d.Key, Path: strings.Join(segments[:n], "."), Kind: result.Missing})) > 0 {
				return false
			}
		}
		return !d.Revealed
	})
}

// passedStop finds, among the marks, the step at which a pin stops the scenario, if
// the play got beyond it. It is -1 for a scenario that used not to start.
func (e *Entry) passedStop(s *result.Scenario, marks []transcript.Mark) (passed int, found bool) {
	if e == nil || len(marks) == 0 {
		return 0, false
	}
	stoppedAt := func(step string) bool {
		return slices.ContainsFunc(s.Differences, func(d result.Difference) bool { return d.Stopped && d.Step == step })
	}
	for _, pin := range e.Differences {
		if pin.Step == StartStep && pin.Kind == result.NotImplemented && !stoppedAt(StartStep) {
			return -1, true
		}
		// Steps may share a key. The last of them leaves the fewest differences excused.
		for i, mark := range slices.Backward(marks) {
			if pin.Key == mark.Key || pin.Step == mark.Step {
				if pin.stops(s) && !stoppedAt(mark.Step) && (!found || i > passed) {
					passed, found = i, true
				}
				break
			}
		}
	}
	return passed, found
}

// StartStep is the step of a difference that keeps a scenario from being played.
const StartStep = "start"

// stops reports whether the pin is of a call or a wait, which ends a scenario if it goes
// wrong. A value that the scenario cannot do without is filed under its call too.
func (p Pin) stops(s *result.Scenario) bool {
	name, _, _ := strings.Cut(p.Key+p.Step, " ")
	return !p.Kind.InReply() || slices.ContainsFunc(s.Calls, func(c result.Call) bool { return strings.HasSuffix(c.Operation, "."+name) })
}
