package invent

import (
	"math/rand/v2"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/exploring/story"
)

const (
	fewestMoves, mostMoves = 3, 9
	// candidates is how many moves are drawn, to make the one that is newest.
	candidates = 3
	// draws bounds the search for candidates that keep clear of every hazard.
	draws = 30
)

// Inventor holds what a run has learnt. Between calls of [Inventor.Learn] and [Inventor.Avoid], a history
// depends only on the seed and its number, and several may be invented at once.
type Inventor struct {
	Seed      uint64
	Abilities story.Abilities
	Coverage  Coverage

	hazards []hazard
	// openings are the starts of histories that reached a new transition, which later ones go on from.
	openings []story.History
}

// Invent gives the history with that number: whether it is ordered, and the way to make its moves.
func (in *Inventor) Invent(number int) (ordered bool, tell func(*story.Teller)) {
	a := &author{Inventor: in, random: rand.New(rand.NewPCG(in.Seed, uint64(number)))}
	opening := story.History{Ordered: a.chance(0.8)}
	if len(in.openings) > 0 && a.chance(0.3) {
		opening = pick(a, in.openings)
	}
	a.chooseFeatures(opening.Ordered)
	return opening.Ordered, func(t *story.Teller) {
		for _, move := range opening.Moves {
			if !in.Avoids(t.History.Moves, t.Scene().Status, move) {
				t.Do(move)
			}
		}
		length := max(fewestMoves+a.random.IntN(mostMoves-fewestMoves), len(t.History.Moves)+2)
		for range length - len(t.History.Moves) {
			a.makeMove(t)
		}
		// Much that went wrong before shows only in what a delete leaves.
		if last := a.decorate(story.Move{Verb: story.Delete}, t.Scene().Status); a.chance(0.7) && !in.Avoids(t.History.Moves, t.Scene().Status, last) {
			t.Do(last)
		}
	}
}

// Learn notes what a history reached.
func (in *Inventor) Learn(told *story.Told) {
	if move := in.Coverage.add(told); move >= 0 && move < mostMoves {
		opening := told.History.Clone()
		opening.Moves = opening.Moves[:move+1]
		in.openings = append(in.openings, opening)
	}
}

// LeftOut lists the features that no history uses, since a side lacks what they need.
func (in *Inventor) LeftOut() []story.Feature { return slices.DeleteFunc(optional(), in.Abilities.Has) }

// author invents one history.
type author struct {
	*Inventor
	random *rand.Rand
	// features are the few that this history may use. To draw from all of them would make every history alike.
	features []story.Feature
}

func (a *author) chance(p float64) bool { return a.random.Float64() < p }

func pick[E any](a *author, list []E) (chosen E) {
	if len(list) > 0 {
		chosen = list[a.random.IntN(len(list))]
	}
	return chosen
}

func (a *author) chooseFeatures(withTrouble bool) {
	able := slices.DeleteFunc(optional(), func(f story.Feature) bool { return !a.Abilities.Has(f) || f.IsTrouble() && !withTrouble })
	for _, feature := range able {
		if a.chance(0.3) || (feature == story.Reject || feature == story.Change) && a.chance(0.5) {
			a.features = append(a.features, feature)
		}
	}
	for range draws {
		if one, other := pick(a, able), pick(a, able); !a.Coverage.pairs[pairOf(one, other)] {
			a.features = append(a.features, one, other)
			break
		}
	}
	for _, feature := range a.features {
		a.features = append(a.features, slices.DeleteFunc(companions(feature), func(f story.Feature) bool { return !slices.Contains(able, f) })...)
	}
}

func (a *author) may(feature story.Feature) bool {
	return slices.Contains(a.features, feature) || !slices.Contains(optional(), feature) && a.Abilities.Has(feature)
}

func (a *author) makeMove(t *story.Teller) {
	scene := t.Scene()
	var best story.Move
	found, most := 0, -1
	for i := 0; i < draws && found < candidates; i++ {
		move := a.draw(scene)
		if a.Avoids(t.History.Moves, scene.Status, move) {
			continue
		}
		if novelty := a.Coverage.novelty(t.History.Moves, scene.Status, move); novelty > most {
			best, most = move, novelty
		}
		found++
	}
	if found > 0 {
		t.Do(best)
	}
}
