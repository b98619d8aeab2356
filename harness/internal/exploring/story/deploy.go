package story

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
)

const templateBucket = prefix + "-templates"

// deploy creates or updates the stack, or plans to. It gives the edits that made sense.
func (t *Teller) deploy(m Move) []Edit {
	next := deployment{design: t.current.next()}
	m.Edits = slices.DeleteFunc(slices.Clone(m.Edits), func(e Edit) bool { return !t.edit(&next.design, m.Verb, e) })
	if len(next.within("")) == 0 {
		return nil
	}
	t.renameReturning(&next.design)
	next.template = writer{next.design, t.History.Ordered, t.upload}.template("", false)
	for _, e := range m.Edits {
		if r := next.find(e.ID); e.What == Squat && r != nil && t.isNew(*r) {
			t.write(thing{r.kind, r.name})
		}
	}
	input := t.request(next, m.has(Previous) && t.status != "")
	if m.Verb == Plan {
		t.plan(next, input)
	} else {
		t.start(m, next, input)
	}
	return m.Edits
}

// edit applies an edit, and reports whether it made sense.
func (t *Teller) edit(d *design, verb Feature, e Edit) bool {
	switch r := d.find(e.ID); e.What {
	case Squat:
		return r != nil && r.kind == parameter && t.isNew(*r)
	case Previous:
		return t.status != ""
	case NoRollback:
		return verb == Deploy
	case DeleteOnFailure:
		return verb == Deploy && t.status == ""
	case RemoveMeanwhile:
		return d.gate != "" && r != nil && r.kind != nil
	case HoldAndCancel, HoldAndFail, HoldAndPass:
		if verb != Deploy || d.gate != "" {
			return false
		}
		d.gate = "Gate" + strconv.Itoa(len(t.gates)+1)
		t.gates = append(t.gates, d.gate)
		return true
	}
	edited := *d
	edited.resources = slices.Clone(d.resources)
	if !edited.apply(e, t.abilities.plainKind(), t.names) {
		return false
	}
	*d = edited
	return true
}

// isNew reports whether nothing has had the resource's name yet.
func (t *Teller) isNew(r resource) bool { return t.Made[thing{r.kind, r.name}.id()] == "" }

// renameReturning gives a new name to each resource that a condition brings back.
func (t *Teller) renameReturning(d *design) {
	present := t.current.things()
	for i, r := range d.resources {
		if r.kind != nil && !t.isNew(r) && d.isActive(r) && !slices.Contains(present, thing{r.kind, r.name}) {
			d.resources[i].name = t.names.fresh(r.id)
		}
	}
}

// request gives what creating, updating and planning have in common.
func (t *Teller) request(next deployment, usePrevious bool) document {
	input := document{"StackName": stackName, "TemplateBody": next.template}
	if usePrevious && next.template == t.current.template {
		input = document{"StackName": stackName, "UsePreviousTemplate": true}
	}
	var parameters []any
	values, previous := next.parameterValues(), t.current.parameterValues()
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if usePrevious && values[key] == previous[key] {
			parameters = append(parameters, document{"ParameterKey": key, "UsePreviousValue": true})
		} else {
			parameters = append(parameters, document{"ParameterKey": key, "ParameterValue": values[key]})
		}
	}
	if parameters != nil {
		input["Parameters"] = parameters
	}
	if next.tag > 0 {
		input["Tags"] = []any{document{"Key": "round", "Value": "tag" + strconv.Itoa(next.tag)}}
	}
	return input
}

func (t *Teller) upload(id, template string) string {
	if len(t.uploads) == 0 {
		t.draft.Call(scenariofile.Step{Call: "s3.CreateBucket", Input: document{"Bucket": templateBucket}})
	}
	if t.uploads[template] == "" {
		key := fmt.Sprintf("%s-%d.yaml", id, len(t.uploads)+1)
		t.draft.Call(scenariofile.Step{Call: "s3.PutObject", Input: document{"Bucket": templateBucket, "Key": key, "Body": template}})
		t.uploads[template] = "https://" + templateBucket + ".s3.%{region}.%{urlSuffix}/" + key
		if t.abilities.needsPathStyle() {
			t.uploads[template] = "https://s3.%{region}.%{urlSuffix}/" + templateBucket + "/" + key
		}
	}
	t.hasChildren = true
	return t.uploads[template]
}

func (t *Teller) start(m Move, next deployment, input document) {
	operation, save := "UpdateStack", map[string]string(nil)
	if t.status == "" {
		operation, save = "CreateStack", t.saveID()
	}
	if m.has(NoRollback) {
		input["DisableRollback"] = true
	} else if m.has(DeleteOnFailure) {
		input["OnFailure"] = "DELETE"
	}
	if !t.call(operation, input, save) {
		return
	}
	if next.gate != "" {
		t.passGate(m, next)
	}
	t.settle(next)
}

// passGate ends the hold that a gate has on an operation, unless that has failed before it got there.
func (t *Teller) passGate(m Move, next deployment) {
	if !t.draft.WaitForStart(next.gate, t.ref()) {
		return
	}
	for _, e := range m.Edits {
		if r := next.find(e.ID); e.What == RemoveMeanwhile && r != nil {
			t.remove(thing{r.kind, r.name})
		}
	}
	signal := func(status string) {
		t.call("SignalResource", document{"StackName": stackName, "LogicalResourceId": next.gate, "UniqueId": "signal", "Status": status}, nil)
	}
	switch cancels := m.has(HoldAndCancel) && !m.has(NoRollback); {
	case cancels && t.status == "": // a create cannot be cancelled, but its stack can be deleted
		t.call("DeleteStack", document{"StackName": stackName}, nil)
	case cancels:
		t.call("CancelUpdateStack", document{"StackName": stackName}, nil)
	case m.has(HoldAndPass):
		signal("SUCCESS")
	default:
		signal("FAILURE")
	}
}

func (t *Teller) plan(next deployment, input document) {
	input["ChangeSetName"] = t.names.fresh("change")
	save := map[string]string{"changeSet": "Id"}
	if t.status == "" || t.status == "REVIEW_IN_PROGRESS" {
		input["ChangeSetType"] = "CREATE"
		maps.Copy(save, t.saveID())
	}
	if !t.call("CreateChangeSet", input, save) {
		return
	}
	if t.planned = &next; t.status == "" {
		t.status = "REVIEW_IN_PROGRESS"
	}
	t.draft.Wait(scenariofile.Step{Wait: "change-set", ID: "%{changeSet}"})
	t.read("DescribeChangeSet", document{"ChangeSetName": "%{changeSet}"}, t.check("change set", ""))
}

// execute executes the latest change set, which something else may have made obsolete by now.
func (t *Teller) execute(m Move) {
	if t.planned == nil {
		return
	}
	planned, input := *t.planned, document{"ChangeSetName": "%{changeSet}"}
	if m.has(NoRollback) {
		input["DisableRollback"] = true
	}
	if t.planned = nil; t.call("ExecuteChangeSet", input, nil) {
		t.settle(planned)
	}
}
