package invent

import (
	"cmp"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/exploring/story"
)

// maxResources keeps a history quick on AWS.
const maxResources = 7

var (
	// changes are the edits of a template that a history may choose from.
	changes = []story.Feature{
		story.AddBucket, story.AddChild, story.Drop, story.Change, story.Replace, story.MoveLast, story.Refer, story.ReferAttribute,
		story.UseParameter, story.NewValue, story.Condition, story.Choose, story.Flip, story.Retain, story.RetainLater,
		story.RetainReplaced, story.Metadata, story.Output, story.Export, story.Tag,
	}
	// endings decide how an operation ends.
	endings = []story.Feature{story.Reject, story.Squat, story.HoldAndCancel, story.HoldAndFail, story.HoldAndPass}
	options = []story.Feature{story.NoRollback, story.DeleteOnFailure, story.Previous}
)

// optional lists the features that only some histories use.
func optional() []story.Feature {
	return slices.Concat(changes, endings, options,
		[]story.Feature{story.Plan, story.RemoveOutside, story.WriteOutside, story.Fill, story.Import, story.RemoveMeanwhile})
}

// companions lists what a feature needs beside it to have any effect.
func companions(feature story.Feature) []story.Feature {
	return map[story.Feature][]story.Feature{
		story.NewValue: {story.UseParameter}, story.UseParameter: {story.NewValue}, story.Flip: {story.Condition}, story.Condition: {story.Flip},
		story.Choose: {story.Flip}, story.RetainReplaced: {story.Replace}, story.Fill: {story.AddBucket}, story.Import: {story.Export},
		story.RemoveMeanwhile: {story.HoldAndCancel, story.Change}, story.NoRollback: {story.Reject}, story.DeleteOnFailure: {story.Reject},
	}[feature]
}

type weighted struct {
	verb   story.Feature
	weight int
}

// verbsIn gives the verbs that suit a scene, with their weights.
func verbsIn(scene story.Scene) []weighted {
	when := func(holds bool, weight int) int {
		if holds {
			return weight
		}
		return 0
	}
	filled := scene.Filled != ""
	switch scene.Status {
	case "":
		return []weighted{{story.Deploy, 40}, {story.Plan, 20}, {story.Unimport, when(scene.Importing, 10)}}
	case "REVIEW_IN_PROGRESS":
		return []weighted{{story.Execute, when(scene.Planned, 50)}, {story.Plan, 10}, {story.Delete, 5}}
	case "CREATE_FAILED", "UPDATE_FAILED":
		return []weighted{{story.Deploy, 25}, {story.RollBack, 25}, {story.Plan, 5}, {story.Delete, 10}}
	case "ROLLBACK_COMPLETE", "ROLLBACK_FAILED":
		return []weighted{{story.Delete, 50}}
	case "UPDATE_ROLLBACK_FAILED":
		return []weighted{{story.Continue, 45}, {story.Delete, 10}, {story.WriteOutside, 10}}
	case "DELETE_FAILED":
		return []weighted{{story.Delete, 40}, {story.Empty, when(filled, 15)}}
	}
	return []weighted{
		{story.Deploy, 50}, {story.Plan, 25}, {story.Execute, when(scene.Planned, 150)}, {story.Delete, 5 + when(filled || scene.Importing, 25)},
		{story.RemoveOutside, 10}, {story.WriteOutside, 10}, {story.Fill, when(len(scene.Buckets) > 0 && !filled, 80)},
		{story.Import, when(len(scene.Exported) > 0 && !scene.Importing, 80)}, {story.Unimport, when(scene.Importing, 25)},
	}
}

func (a *author) draw(scene story.Scene) story.Move {
	verbs := verbsIn(scene)
	if scene.Status != "" { // Now and then, one that the stack should refuse.
		verbs = append(verbs, weighted{pick(a, []story.Feature{story.Deploy, story.Plan, story.RollBack, story.Continue, story.Cancel}), 2})
	}
	var urn []story.Feature
	for _, v := range verbs {
		if a.may(v.verb) {
			urn = append(urn, slices.Repeat([]story.Feature{v.verb}, v.weight)...)
		}
	}
	switch move := (story.Move{Verb: pick(a, urn)}); move.Verb {
	case story.Deploy, story.Plan:
		move.Edits = a.edits(scene)
		return move
	case story.RemoveOutside, story.WriteOutside:
		return story.Move{Verb: move.Verb, ID: pick(a, scene.Named)}
	case story.Fill, story.Empty:
		return story.Move{Verb: move.Verb, ID: cmp.Or(scene.Filled, pick(a, scene.Buckets))}
	case story.Import:
		return story.Move{Verb: move.Verb, ID: pick(a, scene.Exported)}
	default:
		return a.decorate(move, scene.Status)
	}
}

// decorate adds options, such as a forced delete, to a move that takes no template.
func (a *author) decorate(move story.Move, status string) story.Move {
	switch again := status == "DELETE_FAILED"; {
	case move.Verb == story.Continue && a.chance(0.7), move.Verb == story.Delete && again && a.chance(0.6):
		move.Edits = []story.Edit{{What: story.SkipFailed}}
	case move.Verb == story.Delete && (again && a.chance(0.5) || !again && a.chance(0.03)):
		move.Edits = []story.Edit{{What: story.Force}}
	case move.Verb == story.Execute && a.may(story.NoRollback) && a.chance(0.4):
		move.Edits = []story.Edit{{What: story.NoRollback}}
	}
	return move
}

// editor draws the edits of one move.
type editor struct {
	*author
	scene story.Scene
	edits []story.Edit
}

func (a *author) edits(scene story.Scene) []story.Edit {
	e := &editor{author: a, scene: scene}
	e.scene.Named, e.scene.Children = slices.Clone(scene.Named), slices.Clone(scene.Children)
	isNew := len(scene.Named) == 0
	if isNew {
		for range 1 + a.random.IntN(2) {
			e.add(story.Add)
		}
	}
	e.setUp()
	mine := func(features []story.Feature) []story.Feature {
		return slices.DeleteFunc(slices.Clone(features), func(f story.Feature) bool { return !a.may(f) })
	}
	for range pick(a, []int{0, 1, 1, 1, 2, 2, 2, 3, 3, 4}) {
		e.change(pick(a, append(mine(changes), story.Add)))
	}
	if isNew && a.chance(0.15) || !isNew && a.chance(0.5) {
		e.end(pick(a, mine(endings)))
	}
	for _, option := range mine(options) {
		if a.chance(0.4) {
			e.edits = append(e.edits, story.Edit{What: option})
		}
	}
	if (scene.Status == "CREATE_FAILED" || scene.Status == "UPDATE_FAILED") && a.chance(0.8) { // no other update is allowed
		e.edits = append(e.edits, story.Edit{What: story.NoRollback})
	}
	return e.edits
}

// setUp often adds the bucket or the export that a later move will need, and often drops or replaces a
// bucket that an earlier move has filled.
func (e *editor) setUp() {
	if e.may(story.Fill) && len(e.scene.Buckets) == 0 && e.chance(0.7) {
		e.add(story.AddBucket)
	}
	if e.may(story.Import) && len(e.scene.Exported) == 0 && e.chance(0.7) {
		e.change(story.Export)
	}
	if e.scene.Filled != "" && e.chance(0.5) {
		e.edits = append(e.edits, story.Edit{What: pick(e.author, []story.Feature{story.Drop, story.Replace}), ID: e.scene.Filled})
	}
}

// add gives the new resource's id, or "" if there are enough.
func (e *editor) add(what story.Feature) string {
	taken := slices.Concat(e.scene.Named, e.scene.Children)
	if len(taken) >= maxResources {
		return ""
	}
	edit := story.Edit{What: what, ID: "A"}
	for slices.Contains(taken, edit.ID) {
		edit.ID = string(edit.ID[0] + 1)
	}
	if e.chance(0.5) {
		edit.Other = pick(e.author, e.scene.Children)
	}
	e.edits = append(e.edits, edit)
	if what != story.AddChild {
		e.scene.Named = append(e.scene.Named, edit.ID)
		return edit.ID
	}
	e.scene.Children = append(e.scene.Children, edit.ID)
	if e.add(story.Add) != "" {
		e.edits[len(e.edits)-1].Other = edit.ID
	}
	return edit.ID
}

func (e *editor) change(what story.Feature) {
	all := slices.Concat(e.scene.Named, e.scene.Children)
	switch what {
	case story.Add, story.AddBucket, story.AddChild:
		e.add(what)
	case story.NewValue, story.Flip, story.Tag:
		e.edits = append(e.edits, story.Edit{What: what})
	case story.Refer, story.ReferAttribute:
		one, other := pick(e.author, all), pick(e.author, all)
		if one == other {
			one = e.add(story.Add)
		}
		e.edits = append(e.edits, story.Edit{What: what, ID: max(one, other), Other: min(one, other)})
	default:
		e.edits = append(e.edits, story.Edit{What: what, ID: pick(e.author, all)})
	}
}

func (e *editor) end(what story.Feature) {
	switch what {
	case "":
	case story.Reject, story.Squat:
		// A new resource comes last, so all else has happened by the time that it fails.
		id := pick(e.author, e.scene.Named)
		if what == story.Squat || e.chance(0.6) {
			id = e.add(story.Add)
		}
		e.edits = append(e.edits, story.Edit{What: what, ID: id})
	default:
		e.edits = append(e.edits, story.Edit{What: what})
		if id := pick(e.author, e.scene.Named); e.may(story.RemoveMeanwhile) && e.chance(0.7) {
			e.edits = append(e.edits, story.Edit{What: story.Change, ID: id}, story.Edit{What: story.RemoveMeanwhile, ID: id})
		}
	}
}
