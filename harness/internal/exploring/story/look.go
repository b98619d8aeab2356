package story

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// child is a nested stack of the root, whose id the file has saved as a variable.
type child struct {
	logicalID, id, variable string
	gone                    bool
}

// check names a check after what it is of, and the move that it follows.
func (t *Teller) check(of, path string) scenariofile.Check {
	return scenariofile.Check{Name: fmt.Sprintf("%s after move %d", of, len(t.History.Moves)+1), Path: path}
}

func (t *Teller) read(operation string, input document, check scenariofile.Check) gjson.Result {
	step := scenariofile.Step{Call: "cloudformation." + operation, Input: input, Checks: []scenariofile.Check{check}}
	step.Pages = check.View == pattern.Outline
	return t.draft.Call(step)
}

// look reads all that an operation may have changed. Wait is the step that saw it end.
func (t *Teller) look(wait string, gone bool) {
	stack := document{"StackName": t.ref()}
	if !gone || t.ref() != stackName {
		t.read("DescribeStacks", stack, t.check("stack", "Stacks.0"))
		t.note(t.readEvents("events", stack), wait)
	}
	if t.seen.resources = (gjson.Result{}); !gone {
		t.seen.resources = t.read("DescribeStackResources", stack, t.check("resources", "StackResources")).Get("StackResources")
		t.read("GetTemplate", stack, t.check("template", "TemplateBody"))
	}
	t.lookAtChildren()
	t.seen.things = slices.DeleteFunc(t.seen.things, func(it thing) bool { return !t.readThing(it) })
}

// readEvents leaves out those of gates: whether one has its id by the time it is stopped is a race.
func (t *Teller) readEvents(of string, stack document) gjson.Result {
	check := t.check(of, "StackEvents")
	check.View = pattern.Outline
	for _, gate := range t.gates {
		check.Mask = append(check.Mask, "$."+gate)
	}
	return t.read("DescribeStackEvents", stack, check).Get("StackEvents")
}

// note takes the statuses and the first failure from the events that are new.
func (t *Teller) note(newestFirst gjson.Result, wait string) {
	all := newestFirst.Array()
	if id := newestFirst.Get("0.StackId").Str; id != t.seen.stackID {
		t.seen.stackID, t.seen.events = id, 0
	}
	for _, listed := range slices.Backward(all[:max(len(all)-t.seen.events, 0)]) {
		event := events.Parse(listed.Raw)
		if event.IsOwn() {
			t.seen.statuses = append(t.seen.statuses, event.Status)
		}
		failed := strings.HasSuffix(event.Status, "_FAILED") || event.IsOwn() && event.Reason != events.UserInitiated
		if failed && t.Failures[wait] == "" {
			t.Failures[wait] = event.Reason
		}
	}
	t.seen.events = len(all)
}

func isChild(resource gjson.Result) bool { return resource.Get("ResourceType").Str == events.StackType }

// lookAtChildren follows each nested stack of the root until it is deleted.
func (t *Teller) lookAtChildren() {
	for _, r := range t.seen.resources.Array() {
		found := child{logicalID: r.Get("LogicalResourceId").Str, id: r.Get("PhysicalResourceId").Str}
		if !isChild(r) || found.id == "" || slices.ContainsFunc(t.seen.children, func(c child) bool { return c.id == found.id }) {
			continue
		}
		found.variable = fmt.Sprintf("child%d", len(t.seen.children)+1)
		reply := t.draft.Call(scenariofile.Step{
			Call: "cloudformation.DescribeStackResource", Input: document{"StackName": t.ref(), "LogicalResourceId": found.logicalID},
			Save: map[string]string{found.variable: "StackResourceDetail.PhysicalResourceId"},
		})
		found.gone = reply.Get("Error").Exists()
		t.seen.children = append(t.seen.children, found)
	}
	for i, c := range t.seen.children {
		if stack := (document{"StackName": "%{" + c.variable + "}"}); !c.gone {
			status := t.read("DescribeStacks", stack, t.check(c.variable, "Stacks.0")).Get("Stacks.0.StackStatus").Str
			t.readEvents("events of "+c.variable, stack)
			t.seen.children[i].gone = status == "DELETE_COMPLETE"
		}
	}
}

// watch has the next look ask these things' own services about them.
func (t *Teller) watch(things ...thing) {
	for _, it := range things {
		if t.Made[it.id()] = it.kind.resourceType; !t.mayExist(it) {
			t.seen.things = append(t.seen.things, it)
		}
	}
}

func (t *Teller) mayExist(it thing) bool { return slices.Contains(t.seen.things, it) }

// readThing reports false if the thing is not there.
func (t *Teller) readThing(it thing) bool {
	if !t.abilities.canRead(it.kind) {
		return true
	}
	check := t.check(strings.TrimPrefix(it.name, prefix+"-"), it.kind.path)
	step := scenariofile.Step{Call: it.kind.service + "." + it.kind.read, Input: it.input(), Checks: []scenariofile.Check{check}}
	return !t.draft.Call(step).Get("Error").Exists()
}

// sightings is what the latest look showed.
type sightings struct {
	resources gjson.Result
	// things may exist. Those that were seen to be gone are dropped.
	things []thing
	// children has each nested stack of the root that has been seen.
	children []child
	// statuses are those of the present move, and events counts all that the stack with that id has had.
	statuses []string
	events   int
	stackID  string
}

// idsIn lists the root's own resources that have a status. AWS cannot skip a nested stack.
func (s sightings) idsIn(status string) (ids []any) {
	for _, r := range s.resources.Array() {
		if r.Get("ResourceStatus").Str == status && (status == "DELETE_FAILED" || !isChild(r)) {
			ids = append(ids, r.Get("LogicalResourceId").Str)
		}
	}
	return ids
}
