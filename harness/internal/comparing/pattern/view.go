package pattern

import (
	"fmt"
	"strings"

	"github.com/cfn-parity/cfn-parity/internal/events"
	"github.com/cfn-parity/cfn-parity/internal/keyed"
)

// Selection says which part of a reply a check is about: Path narrows the reply,
// View reshapes it, and Pick narrows the view.
type Selection struct {
	Path string
	// After, if set, is a status. Only the events since the stack first had it are selected.
	After string
	View  View
	Pick  string
}

// Apply returns that part of a reply, or [Absent].
func (s Selection) Apply(reply any) any {
	part := Select(reply, s.Path)
	if list, isList := part.([]any); isList && s.After != "" {
		part = events.After(list, s.After)
	}
	return Select(s.View.Apply(part), s.Pick)
}

// Member gives the name to pass to [Matcher.MatchMember].
func (s Selection) Member() string { return s.Path[strings.LastIndex(s.Path, ".")+1:] }

// View reshapes a list in a reply so that it can be compared. The zero View
// leaves it as it is.
type View string

// The views.
const (
	// Outputs maps each output's key to its value.
	Outputs View = "outputs"
	// Events maps each logical id, or "Stack", to its events, oldest first.
	Events View = "events"
	// SteadyEvents is Events without those that AWS emits only sometimes.
	SteadyEvents View = "steady-events"
	// StatusChanges is Events with only the last event of each run of one status,
	// four members of each, and no UPDATE_COMPLETE_CLEANUP_IN_PROGRESS.
	StatusChanges View = "status-changes"
	// Outline is each resource's events as a status, a reason and whether there is an id.
	Outline View = "outline"
)

// Validate refuses a view that does not exist.
func (v View) Validate() error {
	if v != "" && v != Outputs && v != Events && v != SteadyEvents && v != StatusChanges && v != Outline {
		return fmt.Errorf("unknown view %q (the views are %s, %s, %s, %s and %s)", v, Outputs, Events, SteadyEvents, StatusChanges, Outline)
	}
	return nil
}

// Apply reshapes a list of objects, as the API returns it. Anything else is
// returned unchanged, and so differs from what the check expects.
func (v View) Apply(doc any) any {
	objects, ok := Objects(doc)
	if !ok {
		return doc
	}
	switch v {
	case Outputs:
		return keyed.Object(objects, func(output map[string]any) (string, any) { return Text(output, "OutputKey"), output["OutputValue"] })
	case Events:
		return events.ByResource(doc.([]any))
	case SteadyEvents:
		return events.Steady(events.ByResource(doc.([]any)))
	case StatusChanges:
		return events.StatusChanges(doc.([]any))
	case Outline:
		return events.Outline(doc.([]any))
	}
	return doc
}
