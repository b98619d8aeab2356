package invent

import (
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/exploring/story"
)

// hazard is a kind of move that takes a target off course, so that nothing after it can be judged.
type hazard struct {
	// features are those of the move itself, and earlier those that the history must have had by then.
	features, earlier []story.Feature
	// status is the one that the stack has before it, or empty if any will do.
	status string
}

// Avoid keeps later histories from the last move of one that has been shrunk.
func (in *Inventor) Avoid(told *story.Told) {
	moves := told.History.Moves
	last := len(moves) - 1
	// Every history starts by deploying a resource, and then has this status.
	isPlain := func(f story.Feature) bool { return f == story.Deploy || f == story.Add }
	found := hazard{features: moves[last].Features(), earlier: slices.DeleteFunc(featuresOf(moves[:last]), isPlain), status: told.Before[last]}
	switch found.status {
	case "":
		found.features = slices.DeleteFunc(found.features, func(f story.Feature) bool { return f == story.Add })
	case "CREATE_COMPLETE":
		found.status = anyStack
	}
	in.hazards = append(in.hazards, found)
}

// anyStack stands for every status in which a stack is at rest.
const anyStack = "any"

// Avoids reports whether a move is a known hazard, after those earlier ones have left the stack in a status.
func (in *Inventor) Avoids(earlier []story.Move, status string, move story.Move) bool {
	if len(in.hazards) == 0 {
		return false
	}
	features := move.Features()
	before := append(featuresOf(earlier), features...)
	atRest := slices.Contains([]string{"CREATE_COMPLETE", "UPDATE_COMPLETE", "UPDATE_ROLLBACK_COMPLETE"}, status)
	return slices.ContainsFunc(in.hazards, func(h hazard) bool {
		return (h.status == "" || h.status == status || h.status == anyStack && atRest) && hasAll(features, h.features) && hasAll(before, h.earlier)
	})
}

func hasAll(list, wanted []story.Feature) bool {
	return !slices.ContainsFunc(wanted, func(f story.Feature) bool { return !slices.Contains(list, f) })
}
