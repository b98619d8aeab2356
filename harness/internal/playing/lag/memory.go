package lag

import (
	"maps"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

type document = map[string]any

// memory is what one play has done and seen.
type memory struct {
	// stacks are found by id, by name, and by the ids of their change sets.
	stacks map[string]*stack
	tokens map[string]bool
	// refactors gives the stacks of each. executed holds the ids of refactors and change sets.
	refactors map[string][]*stack
	executed  map[string]bool
	// changes counts the calls that may have changed something.
	changes int
	// changed is when something was last known to change, and edited when that was in a slow service.
	changed, edited time.Time
}

func newMemory() *memory {
	return &memory{stacks: map[string]*stack{}, tokens: map[string]bool{}, refactors: map[string][]*stack{}, executed: map[string]bool{}}
}

// stack is what is known of one stack.
type stack struct {
	id string
	// last is the latest state that was seen, and past holds those that it has left behind.
	last state
	past map[state]bool
	// seenAfter is the count of changes when last was seen.
	seenAfter int
	// independent is false if a parent or a stack set may start an operation on it.
	independent bool
	exports     map[string]string
	// newestEvent is the latest time that its events are known to reach.
	newestEvent time.Time
	// started is the call whose operation has not shown itself yet, and operation its id, if it gave one.
	started, operation string
}

// state is the part of a stack's description that only an operation changes.
type state struct{ status, reason, updated, operations string }

func stateOf(described document) state {
	s := state{
		status: pattern.Text(described, "StackStatus"), reason: pattern.Text(described, "StackStatusReason"),
		updated: pattern.Text(described, "LastUpdatedTime") + pattern.Text(described, "DeletionTime"),
	}
	operations, _ := pattern.Objects(described["LastOperations"])
	for _, operation := range operations {
		s.operations += pattern.Text(operation, "OperationId") + " "
	}
	return s
}

// stack finds a stack by its id, and lets its name lead to it unless that is a later stack's.
func (m *memory) stack(id string) *stack {
	if m.stacks[id] == nil {
		m.stacks[id] = &stack{id: id, past: map[state]bool{}}
		m.stacks[events.StackName(id)] = m.stacks[id]
	}
	return m.stacks[id]
}

// see takes note of a call, whose operation has no prefix if it is CloudFormation's.
func (m *memory) see(operation string, input document, reply sdkcall.Reply) {
	switch {
	case reply.Failure() != nil:
		if s := m.stacks[pattern.Text(input, "StackName")]; s != nil && operation == "DescribeStacks" && isAbsence(reply) {
			s.started, s.last, s.exports, s.seenAfter = "", state{status: deleted}, nil, m.changes
		}
	case operation == "DescribeStacks":
		if described, named := only(input, reply); named {
			m.seeStack(described)
		}
	case operation == "DescribeStackEvents":
		if s := m.stacks[pattern.Text(input, "StackName")]; s != nil && newestEventIn(reply).After(s.newestEvent) {
			s.newestEvent = newestEventIn(reply)
		}
	case operation == "DescribeStackRefactor":
		m.seeRefactor(pattern.Text(input, "StackRefactorId"), reply)
	case !transcript.IsRead(operation[strings.IndexByte(operation, '.')+1:]):
		m.changes, m.changed = m.changes+1, time.Now()
		if spreadsSlowly(operation) {
			m.edited = m.changed
		}
		m.seeExecution(operation, input)
		m.seeChange(operation, input, reply)
	}
}

// only gives the stack that a DescribeStacks asked for by name or id.
func only(input document, reply sdkcall.Reply) (described document, named bool) {
	listed, _ := pattern.Objects(reply["Stacks"])
	if len(listed) != 1 || input["StackName"] == nil || pattern.Text(listed[0], "StackId") == "" {
		return nil, false
	}
	return listed[0], true
}

func (m *memory) seeStack(described document) {
	s, now := m.stack(pattern.Text(described, "StackId")), stateOf(described)
	if now != s.last {
		s.past[s.last], m.changed = true, time.Now()
	}
	delete(s.past, now)
	s.last, s.seenAfter, s.started = now, m.changes, ""
	s.independent = described["ParentId"] == nil && !strings.HasPrefix(pattern.Text(described, "StackName"), "StackSet-")
	// An operation that has settled has events from after its start.
	if began, err := time.Parse(time.RFC3339Nano, pattern.Text(described, "LastUpdatedTime")); err == nil && began.After(s.newestEvent) &&
		events.Settled(now.status) && now.status != review {
		s.newestEvent = began
	}
	s.exports = map[string]string{}
	outputs, _ := pattern.Objects(described["Outputs"])
	for _, output := range outputs {
		s.exports[pattern.Text(output, "ExportName")] = pattern.Text(output, "OutputValue")
	}
	maps.DeleteFunc(s.exports, func(name, _ string) bool { return name == "" || now.status == deleted })
}

func (m *memory) seeChange(operation string, input document, reply sdkcall.Reply) {
	named := pattern.Text(input, "StackName")
	s := m.stacks[named]
	if id := pattern.Text(reply, "StackId"); id != "" {
		s = m.stack(id)
	} else if strings.HasPrefix(named, "arn:") {
		s = m.stack(named) // such as a child, which may never have been described
	} else if s == nil {
		s = m.stacks[pattern.Text(input, "ChangeSetName")]
	}
	token := operation + " " + pattern.Text(input, "ClientRequestToken")
	repeated := m.tokens[token] && input["ClientRequestToken"] != nil
	m.tokens[token] = true
	if s == nil || repeated {
		return
	}
	switch operation {
	case "CreateChangeSet":
		m.stacks[pattern.Text(reply, "Id")] = s
		if s.last.status == "" && s.started == "" {
			s.started = operation
		}
	case "DeleteStack":
		if s.last.status != deleted && s.last.status != "DELETE_IN_PROGRESS" {
			s.started, s.operation = operation, ""
		}
	case "CreateStack", "UpdateStack", "ExecuteChangeSet", "RollbackStack", "ContinueUpdateRollback":
		s.started, s.operation = operation, pattern.Text(reply, "OperationId")
	}
}

// newestEventIn gives the time of a page's first event, or zero.
func newestEventIn(reply sdkcall.Reply) time.Time {
	newestFirst, _ := reply["StackEvents"].([]any)
	if len(newestFirst) == 0 {
		return time.Time{}
	}
	at, _ := time.Parse(time.RFC3339Nano, events.Of(newestFirst[0]).Timestamp)
	return at
}
