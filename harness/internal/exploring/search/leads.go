package search

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/triage"
	"github.com/cfn-parity/cfn-parity/harness/internal/exploring/story"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// lead is a cause as one trial shows it.
type lead struct {
	triage.Lead
	// cause is the title, with whatever else tells one fault from another. Leads with the same are one finding.
	cause string
	// move is the index of the move that shows it.
	move int
}

// derails reports whether the two sides are in different states from here on.
func (l lead) derails() bool {
	d := l.Difference
	return l.Invariant == "" && (d.Stopped || !strings.HasPrefix(d.Operation, "cloudformation."))
}

// leadsOf lists a play's leads, the most harmful first. What comes after a move that derails may only follow from that.
func (e *Explorer) leadsOf(played *result.Scenario, told *story.Told) []lead {
	e.Gaps.MarkUnsupported(played)
	var leads []lead
	last := len(told.History.Moves)
	for _, found := range triage.Leads(played) {
		l := lead{Lead: found, cause: found.Title + detail(found, told), move: told.MoveOf(found.Call)}
		if l.derails() {
			last = min(last, l.move)
		}
		leads = append(leads, l)
	}
	return slices.DeleteFunc(leads, func(l lead) bool { return l.move > last })
}

// detail says which failure was due, or which event differs, where triage would go by a scenario's facts.
func detail(l triage.Lead, told *story.Told) string {
	d, words := l.Difference, ""
	switch {
	case l.Invariant != "":
	case d.Kind == result.WrongStatus && !result.IsFailure(gjson.ParseBytes(d.Got).Str):
		words = triage.Gist(told.Failures[d.Step])
	case d.Operation == "cloudformation.DescribeStackEvents" && (d.Kind == result.Missing || d.Kind == result.Extra):
		event := gjson.Parse(string(d.Want) + string(d.Got)) // one of them is absent
		if event.IsArray() {
			return " (all of a resource's)"
		}
		if words = event.Get("ResourceStatus").Str; words != "" && strings.HasPrefix(d.Path, events.OutlineOwnKey) {
			words = "the stack's " + words
		}
	}
	if words == "" {
		return ""
	}
	return " (" + readable.Text(words) + ")"
}

// find gives the trial's first lead with that cause.
func (t *trial) find(cause string) (lead, bool) {
	if i := slices.IndexFunc(t.leads, func(l lead) bool { return l.cause == cause }); i >= 0 {
		return t.leads[i], true
	}
	return lead{}, false
}

// follows reports whether a lead may be only the consequence of another: a worse one in the same move, a
// resource that was lost or leaked, a wrong element in the same list, or an earlier wrong id.
func (t *trial) follows(l lead) bool {
	earlier := t.leads[:slices.IndexFunc(t.leads, func(other lead) bool { return other.cause == l.cause })]
	return slices.ContainsFunc(earlier, func(other lead) bool {
		return other.derails() && !other.Difference.Stopped && other.move == l.move ||
			other.Harm == triage.Lost || other.Harm == triage.Leaked || other.misplaces(l)
	}) || l.Difference.Kind == result.WrongID && slices.ContainsFunc(t.leads, func(other lead) bool {
		return other.Difference.Kind == result.WrongID && other.Call < l.Call
	})
}

// misplaces reports whether l finds the wrong thing in a list, and other differs in the same list of the same reply.
func (l lead) misplaces(other lead) bool {
	path := l.Difference.CountedPlace().Path
	end := strings.LastIndex(path, result.AnyIndex) + 1
	isAnother := l.Difference.Kind == result.Extra && end == len(path) ||
		l.Difference.Kind == result.WrongValue && (strings.HasSuffix(path, ".LogicalResourceId") || strings.HasSuffix(path, ".Action"))
	return end > 0 && isAnother && l.Call == other.Call && strings.HasPrefix(other.Difference.CountedPlace().Path, path[:end]+".")
}
