package story

import "github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"

const importerName = prefix + "-importer"

// changeByHand changes one of the stack's resources behind its back.
func (t *Teller) changeByHand(verb Feature, id string) {
	r := t.current.find(id)
	// For a while after a delete, AWS may or may not take a call about that name.
	if r == nil || !t.mayExist(thing{r.kind, r.name}) || t.removed[thing{r.kind, r.name}] {
		return
	}
	switch it, object := (thing{r.kind, r.name}), (document{"Bucket": r.name, "Key": "blocker"}); {
	case verb == RemoveOutside:
		t.remove(it)
	case verb == WriteOutside && r.kind == parameter:
		t.write(it)
	case verb == Fill && r.kind == bucket:
		object["Body"], t.filled = "in the way", r.name
		t.draft.Call(scenariofile.Step{Call: "s3.PutObject", Input: object})
	case verb == Empty && r.kind == bucket:
		t.filled = ""
		t.draft.Call(scenariofile.Step{Call: "s3.DeleteObject", Input: object})
	}
}

func (t *Teller) remove(it thing) {
	if !t.draft.Call(scenariofile.Step{Call: it.kind.service + "." + it.kind.remove, Input: it.input()}).Get("Error").Exists() {
		t.removed[it] = true
	}
}

// write sets the value of a parameter, and makes it if need be.
func (t *Teller) write(it thing) {
	t.watch(it)
	t.draft.Call(scenariofile.Step{Call: "ssm.PutParameter", Input: document{"Name": it.name, "Type": "String", "Value": "by-hand", "Overwrite": true}})
}

// importer creates a second stack, which imports the export of one resource, or deletes that stack.
func (t *Teller) importer(m Move) {
	if t.importing != (m.Verb == Unimport) || !t.abilities.works("ids-in-reads") {
		return
	}
	wait := scenariofile.Step{Wait: "stack", ID: "%{importer}"}
	if m.Verb == Unimport {
		if t.importing = !t.call("DeleteStack", document{"StackName": importerName}, nil); !t.importing {
			t.draft.Wait(wait)
		}
		return
	}
	if exporter := t.current.find(m.ID); exporter == nil || !exporter.export {
		return
	}
	it := thing{t.abilities.plainKind(), t.names.fresh("imported")}
	user := document{"Type": it.kind.resourceType, "Properties": it.kind.properties(it.name, document{"Fn::ImportValue": exportName(m.ID)})}
	input := document{"StackName": importerName, "TemplateBody": asYAML(document{"Resources": document{"User": user}})}
	if t.importing = t.call("CreateStack", input, map[string]string{"importer": "StackId"}); t.importing {
		t.draft.Wait(wait)
		t.watch(it)
		t.readThing(it)
	}
}
