package invariant

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/apimodel"
)

// learn notes the stack and the change set that a call creates.
func (r reading) learn(reply object) {
	id, name := pattern.Text(reply, "StackId"), r.asked("StackName")
	planned := r.call.Operation == "CreateChangeSet"
	creates := r.call.Operation == "CreateStack" || planned && r.asked("ChangeSetType") == "CREATE"
	switch {
	case id == "":
		return
	case r.stacks[id] != nil && r.call.Operation == "CreateStack" && r.asked("ClientRequestToken") == "":
		r.broke(breach{rule: stackID, path: "StackId", kind: result.WrongID, want: "(a new id)", got: id, message: "a new stack has the id of an earlier one"})
	case r.stacks[id] == nil && (creates || planned && r.asked("ChangeSetType") == "IMPORT"):
		r.add(&stack{id: id, name: cmp.Or(nameIn(name), name), ours: creates})
	}
	if started := pattern.Text(reply, "OperationId"); started != "" && r.asked("ClientRequestToken") == "" && !transcript.IsRead(r.call.Operation) {
		if r.operations[started] {
			r.broke(breach{rule: operationID, path: "OperationId", kind: result.WrongID, want: "(a new id)", got: started, message: "a new operation has the id of an earlier one"})
		}
		r.operations[started] = true
	}
	if made := pattern.Text(reply, "Id"); planned && made != "" {
		if r.changeSets[made] != nil && r.asked("ClientToken") == "" {
			r.broke(breach{rule: changeSetID, path: "Id", kind: result.WrongID, want: "(a new id)", got: made, message: "a new change set has the id of an earlier one"})
		}
		r.changeSets[made] = &changeSet{id: made, name: r.asked("ChangeSetName"), stack: cmp.Or(r.stacks[id], r.subject())}
	}
}

// identify checks the ids and times in one structure of a reply.
func (r reading) identify(shape *apimodel.Shape, members object, path string) {
	if strings.Contains(r.call.Operation, "StackSet") || strings.Contains(r.call.Operation, "StackInstance") {
		return // these tell of other accounts and regions
	}
	about := r.whichStack(members, path)
	for _, member := range []string{"ExportingStackId", "ParentId", "RootId"} {
		if id := pattern.Text(members, member); id != "" {
			r.otherStack(about, member, id, path)
		}
	}
	for _, member := range []string{"PhysicalResourceId", "TypeArn", "TypeVersionArn", "Arn"} {
		r.resourceARN(members, member, path)
	}
	if members["StackId"] == nil && strings.Contains(r.call.Operation, "Stack") && !strings.HasSuffix(r.call.Operation, "Stacks") {
		about = r.subject()
	}
	r.filtered(members, path)
	r.times(shape, about, members, path)
	r.whichChangeSet(shape, about, members, path)
	if shape.Name == "Export" {
		r.exported(members, path)
	}
	if about != nil {
		r.follow(shape, about, members, path)
	}
}

// whichStack checks a structure's StackId and StackName, and gives that stack if the
// play knows it. A structure that is about the wrong stack is about none.
func (r reading) whichStack(members object, path string) *stack {
	id, name := pattern.Text(members, "StackId"), pattern.Text(members, "StackName")
	if id == "" {
		return nil
	}
	known, namesake := r.stacks[id], r.named[cmp.Or(name, nameIn(id))]
	switch due := r.nameDue(id); {
	case due != "" && name != "" && name != due:
		r.broke(breach{rule: stackID, path: path + ".StackName", kind: result.WrongID, want: due, got: name, message: "for the id " + id})
	case known == nil && namesake != nil && namesake.ours && !r.mayPrecede(namesake, members):
		r.broke(breach{rule: stackID, path: path + ".StackId", kind: result.WrongID, want: namesake.id, got: id})
	case known == nil && name != "" && nameIn(r.asked("StackName")) == name && r.asked("StackName") != id:
		r.broke(breach{rule: stackID, path: path + ".StackId", kind: result.WrongID, want: r.asked("StackName"), got: id})
	case r.isAskedFor(id, cmp.Or(name, nameIn(id)), path):
		if r.checkStackID(id, name, path); known == nil && r.asked("StackName") != "" && name != "" {
			return r.add(&stack{id: id, name: name})
		}
		return known
	}
	return nil
}

// nameDue gives the name that goes with a stack's id, or "" if the play cannot tell.
func (r reading) nameDue(id string) string {
	if known := r.stacks[id]; known != nil {
		return known.name
	}
	if id == r.asked("StackName") {
		return nameIn(id)
	}
	return ""
}

// mayPrecede reports whether a listed stack may be an earlier run's, with the name that one of ours has now.
func (r reading) mayPrecede(ours *stack, members object) bool {
	return r.call.Operation == "ListStacks" && members["StackStatus"] == "DELETE_COMPLETE" &&
		(ours.created.IsZero() || !ours.created.Equal(timeOf(members, "CreationTime")))
}

func (r reading) isAskedFor(id, name, path string) bool {
	asked := r.asked("StackName")
	// DescribeEvents tells of nested stacks too, and the ARN of a change set needs no stack.
	if asked == "" || asked == id || r.call.Operation == "DescribeEvents" || arn.IsARN(r.asked("ChangeSetName")) {
		return true
	}
	// A name stands for the live stack, and not for a deleted one that had it.
	latest := r.named[asked]
	if (asked == name || name == "") && (latest == nil || latest.id == id || r.stacks[id] == nil) {
		return true
	}
	r.broke(breach{rule: askedFor, path: path + ".StackId", kind: result.WrongID, want: asked, got: id, message: "this is another stack"})
	return false
}

// otherStack checks a member that holds the id of a related stack.
func (r reading) otherStack(about *stack, member, id, path string) {
	due := r.stacks[id]
	switch namesake := r.named[nameIn(id)]; {
	case about != nil && about.parent != nil && member == "ParentId":
		due = about.parent
	case about != nil && about.parent != nil && member == "RootId":
		due = about.root()
	case about != nil && id == about.id && member != "ExportingStackId":
		r.broke(breach{rule: stackID, path: path + "." + member, kind: result.Extra, got: id, message: "no stack is nested in itself"})
		return
	case due == nil && namesake != nil && namesake.ours:
		due = namesake
	}
	if due != nil && due.id != id {
		r.broke(breach{rule: stackID, path: path + "." + member, kind: result.WrongID, want: due.id, got: id})
	} else {
		r.checkARN(id, "stack/", path+"."+member)
	}
}

func (r reading) whichChangeSet(shape *apimodel.Shape, about *stack, members object, path string) {
	member := "ChangeSetId"
	if shape.Name == "CreateChangeSetOutput" {
		member = "Id"
	}
	id := pattern.Text(members, member)
	if id == "" {
		return
	}
	name, asked, known := pattern.Text(members, "ChangeSetName"), r.asked("ChangeSetName"), r.changeSets[id]
	wrong := breach{rule: changeSetID, path: path + "." + member, kind: result.WrongID, want: "(the id from CreateChangeSet)", got: id}
	switch {
	case known != nil && (name != "" && name != known.name || about != nil && known.stack != nil && about != known.stack):
		wrong.message = "elsewhere this id has another name, or another stack"
	case known == nil && about != nil && about.ours && about.parent == nil:
		wrong.message = "no change set of this stack was created with this id"
	case shape.Name == "DescribeChangeSetOutput" && asked != id && asked != name && name != "":
		wrong.rule, wrong.want, wrong.message = askedFor, asked, "this is another change set"
	default:
		r.checkARN(id, "changeSet/", wrong.path)
		if known != nil && name != "" {
			r.ordered(&known.lifetime, members, path)
		}
		return
	}
	r.broke(wrong)
}

// filtered checks what a request narrows, other than the stack.
func (r reading) filtered(members object, path string) {
	wrong := func(member string, want any) {
		r.broke(breach{rule: askedFor, path: path + "." + member, want: want, got: members[member]})
	}
	for _, member := range []string{"LogicalResourceId", "OperationId"} {
		if asked := r.asked(member); asked != "" && members[member] != nil && members[member] != asked {
			wrong(member, asked)
			delete(members, member)
		}
	}
	if statuses, _ := r.call.Input["StackStatusFilter"].([]any); len(statuses) > 0 && members["StackStatus"] != nil && !slices.Contains(statuses, members["StackStatus"]) {
		wrong("StackStatus", object{"one of": statuses})
	}
}
