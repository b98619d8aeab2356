package rebuild

import (
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/history"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

var anyEvents = pattern.Operator("$repeat", pattern.Any)

// expectation is the pattern of a stack's outline.
func (b *builder) expectation(s *stack) map[string]any {
	endMissing := !b.last().Ended()
	if endMissing {
		b.infer("The history ends before the operation did. What came after is not checked.")
	}
	want := map[string]any{}
	put := func(key string, lines []any, startMissing, endMissing bool) {
		switch {
		case len(lines) == 0 && (startMissing || endMissing):
			want[key] = pattern.Operator("$optional", pattern.Any)
		case len(lines) > 0:
			if startMissing {
				lines = append([]any{b.earlierEvents(s)}, lines...)
			}
			if endMissing {
				lines = append(lines, anyEvents)
			}
			want[key] = lines
		}
	}
	var own []any
	for _, e := range s.own {
		own = append(own, b.line(s, nil, e))
	}
	// A tool that follows a deployment finds a new nested stack only after its first event.
	foundLate := s.parent != nil && s.born != setUp && (len(s.own) == 0 || s.own[0].Reason != events.UserInitiated)
	put(events.OutlineOwnKey, own, s.startMissing || foundLate, endMissing)
	for _, r := range s.resources {
		seenWhole := len(r.works) > 0 && isForward(r.works[0]) && r.works[0].announced()
		gone := r.latest() != nil && isRemoval(r.latest()) && r.latest().outcome == done
		put(r.id, b.lines(s, r), s.startMissing && !seenWhole, endMissing && !gone)
	}
	return want
}

// earlierEvents is the pattern of what came before a history's first event.
func (b *builder) earlierEvents(s *stack) any {
	if b.firstPhase(s) != forward {
		return anyEvents
	}
	return pattern.Operator("$repeat", object{ // no delete can be among them
		"HasId": pattern.Any, "ResourceStatusReason": pattern.Operator("$optional", pattern.Any),
		"ResourceStatus": pattern.Operator("$oneOf", []any{"CREATE_" + pattern.Any, "UPDATE_" + pattern.Any}),
	})
}

// lines leaves two races open: whether cancelled work had yet announced its id, and whether an update
// that a failure overtook had got far enough to be run again.
func (b *builder) lines(s *stack, r *resource) (lines []any) {
	optional := func(status, reason string) {
		lines = append(lines, pattern.Operator("$optional", b.document(events.Line{Status: status, Reason: reason, HasID: true})))
	}
	overtaken := false
	for _, w := range r.works {
		for i, e := range w.events {
			last := i == len(w.events)-1
			switch {
			case w.outcome == cancelled && e.Reason == events.Initiated, overtaken && isRestore(w) && w.outcome == done && !last:
				continue
			case w.outcome == cancelled && last && w.gotID && i > 0:
				optional(w.events[0].Status, events.Initiated)
				b.infer("Whether cancelled work had announced its id is a race, and is left open.")
			case overtaken && isRestore(w) && w.outcome == done:
				optional("UPDATE_IN_PROGRESS", "")
				b.infer("Whether a rollback runs again an update that the failure overtook is a race, and is left open.")
			}
			lines = append(lines, b.line(s, r, e))
		}
		overtaken = !r.isStack() && s.overtook(w)
	}
	return lines
}

// overtook reports whether an update in place was still in flight when something failed.
func (s *stack) overtook(w *work) bool {
	if w.verb != update || w.phase != forward || w.replaces || w.recordsOnly {
		return false
	}
	failure, anyFailed := s.firstEnded[ending{w.operation, forward, failed}]
	return w.outcome == cancelled || w.outcome == done && anyFailed && failure < w.ended()
}

func (b *builder) line(s *stack, r *resource, e *history.Event) map[string]any {
	line := events.Line{Status: e.Status, Reason: pattern.Quote(b.secrets.hideInReason(e.Reason)), HasID: e.PhysicalID != "" || r == nil}
	if r == nil || r.child != nil && childFailure().MatchString(e.Reason) {
		line.Reason = summary(e.Reason)
	}
	for _, c := range s.causes {
		if c.event == e {
			line.Reason = withSuffixes(c.reason, c.suffixed)
		}
	}
	return b.document(line)
}

func (b *builder) document(line events.Line) map[string]any {
	document := line.Document()
	if !b.History.HasIDs {
		document["HasId"] = pattern.Any
		b.infer("The history leaves out physical ids, so they are not checked.")
	}
	return document
}

// summary is the pattern of a reason that CloudFormation words itself. Its lists come in any order.
func summary(reason string) string {
	text := pattern.Quote(reason)
	if child := childFailure().FindStringSubmatch(text); child != nil {
		text = strings.Replace(text, child[1], pattern.Any, 1)
	}
	if strings.HasSuffix(text, "].") && failureList().MatchString(text) { // a log has trimmed it
		text += " "
	}
	return failureList().ReplaceAllStringFunc(text, func(list string) string {
		ids := failureList().FindStringSubmatch(list)[2]
		return strings.Replace(list, "["+ids+"]", "["+pattern.Set(strings.Split(ids, ", "))+"]", 1)
	})
}
