package result

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/internal/events"
)

// Kind says in what way a reply differs.
type Kind string

// Kinds of difference within a reply.
const (
	WrongValue Kind = "value"   // another value, or a value of another type
	Missing    Kind = "missing" // an expected member or element is absent
	Extra      Kind = "extra"   // a member or element was not expected
	WrongOrder Kind = "order"   // the right things in the wrong order
	WrongID    Kind = "id"      // a placeholder stands for other text elsewhere
)

// Kinds of difference in how a step went. For these, Path is empty, and an
// error is given as a reply is: {"Error": {"Code", "Message", "HTTPStatus"}}.
const (
	UnexpectedError   Kind = "unexpected-error"   // the call failed; Got is the error
	UnexpectedSuccess Kind = "unexpected-success" // the call should have failed
	WrongStatus       Kind = "status"             // a wait ended in Got, not Want; Message is the target's reason
	NotImplemented    Kind = "unsupported"        // the target lacks the operation; Got is the error
	Broken            Kind = "broken"             // no usable answer (a hang, a reset, broken XML); Got names the cause
	StaleSnapshot     Kind = "stale-snapshot"     // the snapshot is absent, or older than the scenario's requests
)

// InReply reports whether the difference lies within a reply.
func (k Kind) InReply() bool {
	return slices.Contains([]Kind{WrongValue, Missing, Extra, WrongOrder, WrongID}, k)
}

// Valid reports whether k is one of the kinds above.
func (k Kind) Valid() bool {
	return k.InReply() ||
		slices.Contains([]Kind{UnexpectedError, UnexpectedSuccess, WrongStatus, NotImplemented, Broken, StaleSnapshot}, k)
}

// Difference is the one record of something that was not as expected.
type Difference struct {
	// Step names the place in the scenario: a snapshot key, a check or a call.
	Step string `json:"step"`
	// Key is what known gaps are filed under where Step is only a count, such as
	// "F-LIFE-04 #2", which moves when the scenario gains an assertion.
	Key string `json:"key,omitempty"`
	// Operation is the call that gave the reply, as "cloudformation.DescribeStacks".
	Operation string `json:"operation,omitempty"`
	// Call is that call's place in Scenario.Calls, counted from 1; 0 if none.
	Call int `json:"call,omitempty"`
	// Path is where the values differ, in gjson syntax: "Stacks.0.StackStatus".
	Path string `json:"path,omitempty"`
	Kind Kind   `json:"kind"`
	// Want and Got are JSON. Nil means absent, which is not null.
	Want json.RawMessage `json:"want,omitempty"`
	Got  json.RawMessage `json:"got,omitempty"`
	// Pattern is Got normalised, so that it fits the next run's fresh ids too.
	// It is left out when it would equal Got.
	Pattern json.RawMessage `json:"pattern,omitempty"`
	// Message adds what Want and Got cannot say.
	Message string `json:"message,omitempty"`
	// Failure is the first failure of the operation that a wait was for. The
	// resource of a nested stack is named as "Child/Resource".
	Failure *events.Summary `json:"failure,omitempty"`
	// Request and Refusal are of the call, where they help. See [Scenario.Explain].
	Request json.RawMessage `json:"request,omitempty"`
	Refusal json.RawMessage `json:"refusal,omitempty"`

	Evidence Evidence `json:"evidence,omitzero"`
	// Advice is shown, and fails nothing.
	Advice bool `json:"advice,omitempty"`
	// Stopped says that the scenario could not go on.
	Stopped bool `json:"stopped,omitempty"`
	// Known says that a marker or a known gap covers this difference.
	Known bool `json:"known,omitempty"`
	// Revealed says that it lies beyond the step at which a known gap used to stop the scenario.
	Revealed bool `json:"revealed,omitempty"`
}

// Origin places a value in a scenario. Its fields are those of a [Difference].
type Origin struct {
	Step, Key string
	Operation string
	Call      int
}

// Difference starts a difference at this place.
func (o Origin) Difference(kind Kind) Difference { return Difference{Kind: kind}.At(o, "") }

// At places a difference that was found in the part of a reply at root.
func (d Difference) At(origin Origin, root string) Difference {
	d.Step, d.Key, d.Operation, d.Call = origin.Step, origin.Key, origin.Operation, origin.Call
	d.Path = strings.Trim(root+"."+d.Path, ".")
	return d
}

// Pinned gives the target's value as a pattern.
func (d Difference) Pinned() json.RawMessage {
	if d.Pattern != nil {
		return d.Pattern
	}
	return d.Got
}
