package timeline

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// Operation is the call whose replies have timelines. Resources have statuses too, but are no events.
const Operation = "cloudformation.DescribeStackEvents"

// newestFirst is the one member that lists events from the last to the first.
const newestFirst = "StackEvents"

// Check is one comparison of a value with a pattern.
type Check struct {
	Step string
	// Path is where the value is in its reply, or in a view of that.
	Path    string
	Matcher *pattern.Matcher
	// Only, if set, has the differences that were reported. What was ignored is then not marked.
	Only []result.Difference

	// named holds each member in the paths of Only.
	named map[string]bool
}

// OfFact gives a timeline for each of a fact's matchers that the events fail.
func OfFact(step, path string, wants []any, value json.RawMessage) []result.Timeline {
	got, err := pattern.Decode(value)
	if err != nil {
		got = pattern.Absent{}
	}
	check := Check{Step: step, Path: path, Matcher: pattern.NewMatcher(nil, pattern.Rules{})}
	var timelines []result.Timeline
	for _, want := range wants {
		if !check.fits(want, got) {
			timelines = append(timelines, check.Timelines(want, got)...)
		}
	}
	return timelines
}

// Timelines gives one for each kind of check that want makes of events. It gives none
// if got holds no events, or if want is a test that names none.
func (c Check) Timelines(want, got any) []result.Timeline {
	c.named = map[string]bool{}
	for _, d := range c.Only {
		for _, name := range result.SplitPath(d.Path) {
			c.named[name] = true
		}
	}
	member := ""
	if path := result.SplitPath(c.Path); len(path) > 0 {
		member = path[len(path)-1]
	}
	var timelines []result.Timeline
	for _, l := range c.lanes(want, got, member) {
		at := slices.IndexFunc(timelines, func(t result.Timeline) bool { return t.Check == l.check })
		if at < 0 {
			at, timelines = len(timelines), append(timelines, empty(c.Step, l.check))
		}
		l.addTo(&timelines[at])
	}
	return slices.DeleteFunc(timelines, func(t result.Timeline) bool { return len(t.Rows) == 0 })
}

func empty(step string, check result.EventCheck) result.Timeline {
	return result.Timeline{Step: step, Check: check, Expected: []events.Summary{}, Actual: []events.Summary{}}
}

// lanes follows a pattern down to its lists of events. Of several choices it takes the nearest.
func (c Check) lanes(want, got any, member string) []lane {
	count, want := pattern.Counted(want)
	if count != "" && pattern.IsAbsent(got) {
		return nil
	}
	var best []lane
	for _, choice := range pattern.Choices(want) {
		if lanes := c.lanesOfOne(choice, got, member); best == nil || lanes != nil && marksIn(lanes) < marksIn(best) {
			best = lanes
		}
	}
	return best
}

func (c Check) lanesOfOne(want, got any, member string) []lane {
	if l, ok := c.lane(want, got, member); ok {
		return []lane{l}
	}
	var lanes []lane
	switch want := want.(type) {
	case pattern.Having:
		for _, path := range slices.Sorted(maps.Keys(want)) {
			lanes = append(lanes, c.lanes(want[path], pattern.Select(got, path), path)...)
		}
	case map[string]any:
		lanes = c.byResource(want, got)
	}
	return lanes
}

// byResource gives a lane for each member of a view, or the one lane of a whole reply.
func (c Check) byResource(want map[string]any, got any) []lane {
	object, _ := got.(map[string]any)
	keys := slices.Concat(slices.Collect(maps.Keys(want)), slices.Collect(maps.Keys(object)))
	slices.SortFunc(keys, ownFirst)
	keys = slices.Compact(keys)
	// A difference in the value as a whole names no lane, and may be about any.
	someReported := slices.ContainsFunc(keys, c.reported)
	var lanes []lane
	for _, key := range keys {
		for _, l := range c.lanes(memberOf(want, key), memberOf(object, key), key) {
			if key != newestFirst {
				l.name(key)
			}
			if someReported && !c.reported(key) {
				l.unmark()
			}
			lanes = append(lanes, l)
		}
	}
	return lanes
}

func memberOf(object map[string]any, key string) any {
	if member, ok := object[key]; ok {
		return member
	}
	return pattern.Absent{}
}

// reported says whether a difference may lie in or under a member of this name.
func (c Check) reported(member string) bool { return c.Only == nil || c.named[member] }

// lane compares one list of events.
func (c Check) lane(want, got any, member string) (lane, bool) {
	list, isList := got.([]any)
	if !isList && !pattern.IsAbsent(got) || slices.ContainsFunc(list, func(event any) bool { return events.Of(event).Status == "" }) {
		return lane{}, false
	}
	var l lane
	switch want := want.(type) {
	case pattern.InOrder:
		l = lane{check: result.InOrder, rows: c.inOrder(want, list)}
	case pattern.Including:
		l = lane{check: result.Including, rows: c.including(want, list)}
	case pattern.Excluding:
		l = lane{check: result.Excluding, rows: c.excluding(want, list), excluded: want}
	case pattern.Absent:
		l = lane{check: result.Sequence, rows: c.sequence(nil, list)}
	default:
		elements, unordered, ok := c.Matcher.List(want, member)
		switch {
		case !ok:
			return lane{}, false
		case unordered:
			l = lane{check: result.AnyOrder, rows: c.anyOrder(elements, list)}
		default:
			l = lane{check: result.Sequence, rows: c.sequence(elements, list)}
		}
	}
	if member == newestFirst {
		l.reverse()
	}
	return l, true
}
