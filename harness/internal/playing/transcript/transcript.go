package transcript

import (
	"encoding/json"
	"time"
)

// Transcript is one play of one scenario.
type Transcript struct {
	// Scenario is the scenario's id.
	Scenario string
	Identity Identity
	// UIDs are the random parts of the names that the play generated, in order.
	// Each is eight hex digits and starts with a letter.
	UIDs         []string
	Calls        []Call
	Observations []Observation
	Expectations []Expectation
	// Marks has each call, wait and assertion that the play reached, in order.
	Marks []Mark
	// Paused is how long the scenario asked to wait for AWS.
	Paused time.Duration
	// Stopped says that the scenario did not reach its end.
	Stopped bool
}

// Mark places a step, named as a difference names it, after a number of calls.
type Mark struct {
	Step, Key string
	After     int
}

// Identity says where, and as whom, a target is called.
type Identity struct {
	Account   string
	Region    string
	Partition string
	// CallerARN and UserID are as STS gives them, and empty without STS.
	CallerARN string
	UserID    string
}

// Purpose says why a call was made.
type Purpose int

// Only the Step calls of a scenario are the same on every target.
const (
	Step    Purpose = iota // the scenario asked for it
	Poll                   // the last call of a wait
	Cleanup                // the scenario's own clean-up
)

// Call is one request and its reply, shaped as boto3 shapes them.
type Call struct {
	Operation string // "cloudformation.CreateStack"
	Purpose   Purpose
	Input     map[string]any
	// Reply is {"Error": {…}} if the call failed, and nil if nothing came.
	Reply map[string]any
}

// Expectation is something that the scenario required on its way: how a call or a
// wait ends, or what a fact says of a value.
type Expectation struct {
	// Fact is the id of the fact that it rests on, if any. Weak goes by its grade.
	Fact    string
	Weak    bool
	Subject string
	Want    any
	// Step and Operation are as a difference would have them. Got is the value, the reply or the status.
	Step, Key, Operation string
	Got                  json.RawMessage
	// Calls and Observations count those that the play had made by then.
	Calls, Observations int
}

// Observation is a value that the scenario wants compared with what was recorded:
// its snapshot, or the checks of its file.
type Observation struct {
	// Key is unique within the scenario.
	Key       string
	Operation string
	// Call is the place in Calls of the call that gave Value, counted from 1.
	Call int
	// Path is where Value is in the reply, in gjson syntax, if it is a part of it.
	Path string
	// Value is the reply or a part of it. Absent says that there was no such part.
	Value  any
	Absent bool
	// Events says that Value maps each logical id, and "Stack" for the stack
	// itself, to its events, oldest first.
	Events bool

	// Member is the name under which the reply held Value.
	Member string
	// Saved gives the variables of a scenario file, as they were at that step.
	Saved func(name string) (value string, ok bool)

	// Unordered names the members whose lists come in any order.
	Unordered []string
	Masks     []Mask
}

// Mask is an author's rule for a value that varies from run to run.
type Mask struct {
	// Path (RFC 9535) selects whole values. Without one, Regexp selects text
	// inside every string: its first group, or all that it matches.
	Path   string
	Regexp string
	// Kind names the placeholder, as in <kind:1>. Empty means <any>.
	Kind string
}
