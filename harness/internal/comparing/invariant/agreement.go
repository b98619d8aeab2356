package invariant

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/internal/apimodel"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// A quietTime lasts from when a stack is seen to have settled until the play next
// changes something. All that is read of the stack in it must agree. Any one read may
// lag on AWS, so only the last of each kind counts.
type quietTime struct {
	status    string
	summary   *sighting // in ListStacks
	resources map[string]sighting
	// listed is the reading that completed ListStackResources, if one did.
	listed *reading
	events *eventsReading
}

// A sighting is a stack or a resource in a reply.
type sighting struct {
	reading
	members object
	path    string
}

type eventsReading struct {
	reading
	history []events.Event
}

// change ends every quiet time, before a call that changes something.
func (r reading) change() {
	r.endQuiet()
	starts := []string{"UpdateStack", "DeleteStack", "ExecuteChangeSet", "RollbackStack", "ContinueUpdateRollback"}
	if about := r.subject(); about != nil && slices.Contains(starts, r.call.Operation) {
		about.outdated = about.state
		about.exports.check()
	}
	if r.call.Operation == "ExecuteStackRefactor" { // it may give any nested stack another parent
		for _, s := range r.stacks {
			s.parent = nil
		}
	}
}

// follow keeps up with what one structure of a reply says of a stack.
func (r reading) follow(shape *apimodel.Shape, about *stack, members object, path string) {
	if child := pattern.Text(members, "PhysicalResourceId"); members["ResourceType"] == events.StackType && nameIn(child) != "" &&
		about.ours && r.stacks[child] == nil && r.named[nameIn(child)] == nil {
		r.add(&stack{id: child, name: nameIn(child), ours: true, parent: about})
	}
	r.noteClaim(about, claim{"", "ResourceStatus", pattern.Text(members, "StackStatus")}, path, "StackStatus")
	switch shape.Name {
	case "CreateStackOutput", "UpdateStackOutput", "RollbackStackOutput":
		r.noteClaim(about, claim{"", "OperationId", pattern.Text(members, "OperationId")}, "", "OperationId")
	case "Stack":
		r.ordered(&about.lifetime, members, path)
		r.described(about, members, path)
	case "StackSummary":
		r.ordered(&about.lifetime, members, path)
		if about.quiet != nil {
			about.quiet.summary = &sighting{r, members, path}
		}
	case "StackResource", "StackResourceDetail", "StackResourceSummary":
		id := pattern.Text(members, "LogicalResourceId")
		if id == "" {
			return
		}
		for _, member := range []string{"ResourceStatus", "ResourceType", "PhysicalResourceId"} {
			// A status in progress is judged against the stack's.
			if value := pattern.Text(members, member); member != "ResourceStatus" || events.Settled(value) {
				r.noteClaim(about, claim{id, member, value}, path, member)
			}
		}
		if about.quiet != nil {
			about.quiet.resources[id] = sighting{r, members, path}
		}
	}
}

func (r reading) described(about *stack, members object, path string) {
	status := pattern.Text(members, "StackStatus")
	operations, _ := pattern.Objects(members["LastOperations"])
	for _, operation := range operations {
		if about.parent == nil && strings.HasSuffix(pattern.Text(operation, "OperationType"), "_STACK") && status != "REVIEW_IN_PROGRESS" {
			r.noteClaim(about, claim{"", "OperationId", pattern.Text(operation, "OperationId")}, path, "LastOperations.#.OperationId")
		}
	}
	was := about.state
	about.state = stackState{status, pattern.Text(members, "LastUpdatedTime"), pattern.Text(members, "DeletionTime")}
	// A nested stack is quiet only while its root is. And a reply may still show a stack as it was before an operation.
	nested := about.parent != nil || members["ParentId"] != nil
	switch {
	case status == "" || !events.Settled(status) || about.state == about.outdated || nested && (about.parent == nil || about.root().quiet == nil):
		about.quiet = nil
	case about.quiet == nil || about.state != was:
		about.quiet = &quietTime{status: status, resources: map[string]sighting{}}
	}
	if about.quiet != nil && !nested {
		about.exports.described(members)
	}
}

func (m *Monitor) endQuiet() {
	for _, id := range sortedKeys(m.stacks, func(_ string, s *stack) bool { return s.quiet != nil }) {
		m.stacks[id].quiet.check()
		m.stacks[id].quiet = nil
	}
}

func (q *quietTime) check() {
	if s := q.summary; s != nil && s.members["StackStatus"] != nil && s.members["StackStatus"] != q.status {
		s.broke(breach{rule: agreement, path: s.path + ".StackStatus", want: q.status, got: s.members["StackStatus"], message: "DescribeStacks says otherwise"})
	}
	stories := q.readEvents()
	for _, id := range slices.Sorted(maps.Keys(q.resources)) {
		s := q.resources[id]
		if status := pattern.Text(s.members, "ResourceStatus"); isBusy(q.status, status, pattern.Text(s.members, "ResourceType")) {
			s.broke(breach{rule: settled, path: s.path + ".ResourceStatus", want: settledStatus, got: status, steady: true, message: id + " is so while the stack is " + q.status})
		} else if told := stories[id]; told.current != "" && events.Settled(told.last) && status != "" && status != told.last && status != told.current {
			s.broke(breach{rule: agreement, path: s.path + ".ResourceStatus", want: told.current, got: status, message: "the latest event of " + id + " says otherwise"})
		}
	}
	if q.listed == nil || q.status == "DELETE_COMPLETE" {
		return
	}
	for _, id := range slices.Sorted(maps.Keys(stories)) {
		last := stories[id].last
		if _, listed := q.resources[id]; !listed && (last == "CREATE_COMPLETE" || last == "UPDATE_COMPLETE") {
			q.listed.broke(breach{rule: agreement, path: "StackResourceSummaries.#", kind: result.Missing, want: id, message: "its latest event is " + last})
		}
	}
}

// A story is what a stack's events say of one resource.
type story struct {
	// last is its latest status, and current the latest outside a clean-up, whose
	// events are about the copies that a replacement left.
	last, current string
}

// readEvents checks the stack's own latest event, and gives each resource's story.
// It gives nil if there are no events that can be relied on.
func (q *quietTime) readEvents() map[string]story {
	if q.events == nil {
		return nil
	}
	status, stories := "", map[string]story{}
	for _, e := range q.events.history {
		if e.LogicalID == "" || e.Status == "" {
			return nil
		}
		if e.IsOwn() {
			status = e.Status
			continue
		}
		s := stories[e.LogicalID]
		s.last = e.Status
		if status != "" && !strings.HasSuffix(status, "_CLEANUP_IN_PROGRESS") {
			s.current = e.Status
		}
		stories[e.LogicalID] = s
	}
	if status != q.status && status != "" {
		q.events.broke(breach{rule: agreement, path: "StackEvents.#.ResourceStatus", want: q.status, got: status,
			message: "the stack's own latest event is not its status"})
		return nil
	}
	return stories
}
