package story

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/play"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
)

const stackName = prefix

// Told is a history as one target played it.
type Told struct {
	// History has only the moves and edits that made sense.
	History History
	// File has a step for each call and wait, and checks that have no expectations yet.
	File *scenariofile.File
	// Before has the stack's status before each move, which is empty if there was no stack.
	Before []string
	// Statuses has those that each move took the stack through.
	Statuses [][]string
	// Failures says, by the step of each wait, why that operation failed.
	Failures map[string]string
	// Made has the type of every named resource that the history may make, by its id.
	Made map[string]string
	// ends has the number of calls that had been made after each move.
	ends []int
}

// MoveOf gives the index of the move that made a call, which is counted from 1.
func (t *Told) MoveOf(call int) int {
	i, _ := slices.BinarySearch(t.ends, call)
	return min(i, len(t.ends)-1)
}

// Teller makes moves on a target, and writes down its calls.
type Teller struct {
	Told
	draft     *scenariofile.Draft
	abilities Abilities
	names     names

	// status is empty while there is no stack.
	status string
	// current is the design that the stack has, and stable the one that it would roll back to.
	current, stable deployment
	planned         *deployment
	importing       bool
	hasChildren     bool
	filled          string
	// removed has what was deleted by hand.
	removed map[thing]bool
	// uploads has the URL of each nested template, by its text.
	uploads map[string]string
	gates   []string
	seen    sightings
}

// deployment is a design with the text of its root's template.
type deployment struct {
	design
	template string
}

// NewTeller starts a history in a play.
func NewTeller(p *play.Play, ordered bool, abilities Abilities) *Teller {
	file := &scenariofile.File{Name: "explored/history"}
	return &Teller{
		Told:  Told{History: History{Ordered: ordered}, File: file, Failures: map[string]string{}, Made: map[string]string{}},
		draft: file.Draft(p), abilities: abilities, names: names{}, uploads: map[string]string{}, removed: map[thing]bool{},
	}
}

// Do makes a move, unless it makes no sense now.
func (t *Teller) Do(m Move) {
	before, steps := t.status, len(t.File.Steps)
	switch m.Verb {
	case Deploy, Plan:
		m.Edits = t.deploy(m)
	case Execute:
		t.execute(m)
	case Delete, RollBack, Continue, Cancel:
		t.operate(m)
	case Import, Unimport:
		t.importer(m)
	default:
		t.changeByHand(m.Verb, m.ID)
	}
	if len(t.File.Steps) > steps {
		t.History.Moves, t.Before, t.ends = append(t.History.Moves, m), append(t.Before, before), append(t.ends, t.draft.Calls)
		t.Statuses, t.seen.statuses = append(t.Statuses, t.seen.statuses), nil
	}
}

// Scene is what a move can be chosen from.
type Scene struct {
	// Status is empty if there is no stack.
	Status string
	// These list logical ids, those within nested stacks too.
	Named, Buckets, Children, Exported []string
	Planned, Importing                 bool
	// Filled is the bucket that an object was last put in, while the stack has it.
	Filled string
}

// Scene says how things stand.
func (t *Teller) Scene() Scene {
	scene := Scene{Status: t.status, Planned: t.planned != nil, Importing: t.importing}
	for _, r := range t.current.resources {
		if r.name == t.filled {
			scene.Filled = r.id
		}
		for list, belongs := range map[*[]string]bool{
			&scene.Named: r.kind != nil, &scene.Buckets: r.kind == bucket, &scene.Children: r.kind == nil, &scene.Exported: r.export,
		} {
			if belongs {
				*list = append(*list, r.id)
			}
		}
	}
	return scene
}

// call makes a call of CloudFormation's that changes something. If it is refused, the refusal is checked.
func (t *Teller) call(operation string, input document, save map[string]string) (accepted bool) {
	step := scenariofile.Step{Call: "cloudformation." + operation, Input: input, Save: save}
	return !t.draft.Call(step, t.check("refusal", "Error")).Get("Error").Exists()
}

// saveID is for the call that makes the stack.
func (t *Teller) saveID() map[string]string {
	if t.ref() == stackName {
		return nil
	}
	return map[string]string{"stack": "StackId"}
}

// ref is what reads call the stack. Only its id still works once it is deleted.
func (t *Teller) ref() string {
	if t.abilities.works("ids-in-reads") {
		return "%{stack}"
	}
	return stackName
}

// settle waits for the operation that is under way, and looks at what it did. Attempted is what it was to make of the stack.
func (t *Teller) settle(attempted deployment) {
	status, step := t.draft.Wait(scenariofile.Step{Wait: "stack", ID: t.ref()})
	gone := status == "DELETE_COMPLETE" || status == ""
	if gone && t.ref() == stackName { // AWS does not show a deleted stack by its name
		t.File.Steps[len(t.File.Steps)-1].Status = ""
	}
	t.status = status
	t.watch(attempted.things()...)
	t.look(step, gone)
	switch {
	case gone:
		t.status, t.current, t.stable, t.planned, t.hasChildren = "", deployment{}, deployment{}, nil, false
	case strings.HasPrefix(status, "UPDATE_ROLLBACK_"):
		t.current = t.stable
	case status == "CREATE_COMPLETE" || status == "UPDATE_COMPLETE":
		t.current, t.stable = attempted, attempted
	default:
		t.current = attempted
	}
}

// operate makes a move that takes no template.
func (t *Teller) operate(m Move) {
	// On AWS, to delete the root of a tree whose update has not ended can leave its children stuck for good.
	strands := m.Verb == Delete && t.hasChildren && (t.status == "UPDATE_FAILED" || t.status == "UPDATE_ROLLBACK_FAILED")
	if t.status == "" || strands {
		return
	}
	input := document{"StackName": stackName}
	member, status := "ResourcesToSkip", "UPDATE_FAILED"
	if m.Verb == Delete {
		member, status = "RetainResources", "DELETE_FAILED"
	}
	if failed := t.seen.idsIn(status); m.has(SkipFailed) && len(failed) > 0 && (m.Verb == Delete || m.Verb == Continue) {
		input[member] = failed
	} else if m.has(Force) && m.Verb == Delete {
		input["DeletionMode"] = "FORCE_DELETE_STACK"
	}
	operation := map[Feature]string{Delete: "DeleteStack", RollBack: "RollbackStack", Continue: "ContinueUpdateRollback", Cancel: "CancelUpdateStack"}[m.Verb]
	if t.call(operation, input, nil) {
		t.settle(t.current)
	}
}
