package timeline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// lane is one list of events beside its pattern.
type lane struct {
	check    result.EventCheck
	rows     []row
	excluded []any
	// resource is that of every event, if a view says so.
	resource string
}

// row is a [result.Row] that still holds its pattern and its event. Either may be nil.
type row struct {
	want, got any
	mark      result.Mark
	members   []string
}

func marksIn(lanes []lane) int {
	count := 0
	for _, l := range lanes {
		for _, r := range l.rows {
			if r.mark != "" {
				count += 100
			}
			count += len(r.members)
		}
	}
	return count
}

func (l *lane) name(key string) {
	if l.resource = key; key == events.OutlineOwnKey {
		l.resource = events.OwnKey
	}
}

func ownFirst(a, b string) int {
	rank := func(key string) int { return -slices.Index([]string{events.OwnKey, events.OutlineOwnKey}, key) }
	return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a, b))
}

// unmark is for a lane that is known not to differ.
func (l *lane) unmark() {
	l.rows = slices.DeleteFunc(l.rows, func(r row) bool { return r.got == nil && r.mark != "" })
	for i, r := range l.rows {
		if l.rows[i].mark, l.rows[i].members = "", nil; r.mark == result.OtherStatus {
			l.rows[i].want = nil
		}
	}
}

func (l *lane) reverse() {
	slices.Reverse(l.rows)
	for i, r := range l.rows {
		switch r.mark {
		case result.EarlyEvent:
			l.rows[i].mark = result.LateEvent
		case result.LateEvent:
			l.rows[i].mark = result.EarlyEvent
		}
	}
}

// subjects gives the stack's name, if any event is its own, and the resource, if all events are of one.
func (l *lane) subjects() (stackName, sole string) {
	var resources []string
	for _, r := range l.rows {
		if r.got == nil {
			continue
		}
		event := events.Of(r.got)
		if resources = append(resources, event.LogicalID); event.IsOwn() {
			stackName = event.LogicalID
		}
	}
	if len(slices.Compact(resources)) == 1 {
		sole = resources[0]
	}
	return stackName, sole
}

// addTo appends the lane to a timeline. An expected event that names no resource takes that of the
// event beside it, and the stack's own events go under [events.OwnKey].
func (l *lane) addTo(t *result.Timeline) {
	stackName, sole := l.subjects()
	named := func(e events.Summary, otherwise ...string) events.Summary {
		if e.Resource = cmp.Or(l.resource, e.Resource, cmp.Or(otherwise...)); e.Resource == stackName && stackName != "" {
			e.Resource = events.OwnKey
		}
		return e
	}
	for _, want := range l.excluded {
		t.Excluded = append(t.Excluded, named(expectedEvent(want), sole))
	}
	for _, r := range l.rows {
		stored, came := result.Row{Mark: r.mark, Members: r.members}, events.Of(r.got).Summary()
		if r.got != nil {
			t.Actual = append(t.Actual, named(came))
			stored.Actual = len(t.Actual)
		}
		// An optional element that stands for any event says nothing that is worth a row.
		if expected := expectedEvent(r.want); r.want != nil && (expected.Status != pattern.Any || !expected.Optional) {
			t.Expected = append(t.Expected, named(expected, came.Resource, sole))
			stored.Expected = len(t.Expected)
		}
		if stored.Expected+stored.Actual > 0 {
			t.Rows = append(t.Rows, stored)
		}
	}
}

// expectedEvent words a pattern for an event. Choices are joined by "or".
func expectedEvent(want any) events.Summary {
	count, want := pattern.Counted(want)
	member := func(name string) string {
		var texts []string
		for _, choice := range pattern.Choices(want) {
			for _, value := range pattern.Choices(memberPattern(choice, name)) {
				if text, _ := pattern.Describe(value).(string); text != "" && !slices.Contains(texts, text) {
					texts = append(texts, text)
				}
			}
		}
		return strings.Join(texts, " or ")
	}
	return events.Summary{
		Resource: member(resourceMember), Type: member("ResourceType"), Reason: member(reasonMember),
		Status: cmp.Or(member(statusMember), pattern.Any), Optional: count != "",
	}
}

func memberPattern(want any, name string) any {
	switch want := want.(type) {
	case pattern.Having:
		return want[name]
	case map[string]any:
		return want[name]
	}
	return nil
}
