package rebuild

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/history"
	"github.com/cfn-parity/cfn-parity/internal/events"
	"github.com/cfn-parity/cfn-parity/internal/fault"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// template gives a stack's template for an operation. Upload stores a nested stack's, and returns its URL.
func (b *builder) template(s *stack, operation int, upload func(document) string) document {
	t := document{}
	if s.template != nil {
		t = b.secrets.hideIn(object(s.template.clone())).(object)
	}
	declared, outputs := t.section("Resources"), s.template.outputsRead()
	absent := func(id string) bool { return s.byID[id] != nil && !s.byID[id].declaredIn(operation) }
	for _, r := range s.resources {
		if absent(r.id) {
			delete(declared, r.id)
			continue
		}
		b.declare(s, r, declared.section(r.id), operation)
		if condition, has := declared.peek(r.id)["Condition"].(string); has && len(r.works) > 0 {
			t.section("Conditions")[condition] = object{"Fn::Equals": []any{"held", "held"}}
			b.infer("The condition of a resource that has events is made true, whatever the parameters and the region.")
		}
		declared.peek(r.id).detach(func(id string) bool { return absent(id) || b.startedAhead(r, s.byID[id]) })
		if r.child != nil {
			child := b.template(r.child, operation, upload)
			fit(child, t.passed(r.id), outputs[r.id])
			declared.peek(r.id).section("Properties")["TemplateURL"] = upload(child)
		}
	}
	maps.DeleteFunc(t.peek("Outputs"), func(_ string, output any) bool { return slices.ContainsFunc(names(output), absent) })
	if revision := s.changes(b.idleUpdates(s), operation); revision != "" {
		t.section("Outputs")[fault.StandInRevision] = object{"Value": revision}
		b.infer("No resource of %s changed, so only an output does.", s.source.Name)
	}
	for _, c := range s.causes {
		if c.edit != nil {
			c.edit(t, operation)
		}
	}
	if s.transformedIn(b, operation) {
		t["Transform"] = "AWS::LanguageExtensions"
		b.infer("AWS::LanguageExtensions stands for the template's transform.")
	}
	return t
}

// declare fills in a resource's declaration, which is empty unless the real template has it.
func (b *builder) declare(s *stack, r *resource, d document, operation int) {
	if len(d) == 0 {
		d["Type"] = r.typeName
		if r.dependsOn != nil {
			d["DependsOn"] = template.List(r.dependsOn)
		}
		if r.find(func(w *work) bool { return w.outcome == skipped && !b.retainedByUser(s, r, w) }) != nil {
			policy := "DeletionPolicy"
			if r.replaced() {
				policy = "UpdateReplacePolicy"
			}
			d[policy] = "Retain"
			b.infer("A resource whose delete was skipped has a Retain policy.")
		}
	}
	if r.imported() && d["DeletionPolicy"] == nil {
		d["DeletionPolicy"] = "Retain"
	}
	// A nested stack changes, if at all, in its own template.
	var updates, replacements, records []int
	for _, w := range r.works {
		switch {
		case !isForward(w) || w.verb != update || r.isStack():
		case w.replaces:
			replacements = append(replacements, w.operation)
		case w.recordsOnly:
			records = append(records, w.operation)
		default:
			updates = append(updates, w.operation)
		}
	}
	for _, mark := range []struct {
		section, key string
		operations   []int
	}{{"Properties", fault.StandInRevision, updates}, {"Properties", fault.StandInIdentity, replacements}, {"Metadata", fault.StandInRevision, records}} {
		if value := s.changes(mark.operations, operation); value != "" {
			d.section(mark.section)[mark.key] = value
		}
	}
}

// changes gives the value, in the operation at, of a made-up property that each of some operations changes.
// It is empty in the operation whose template is the real one, which so stays as it was written.
func (s *stack) changes(operations []int, at int) string {
	base := setUp
	if s.template != nil {
		base = s.template.of
	}
	count := 0
	for _, operation := range operations {
		if operation > min(base, at) && operation <= max(base, at) {
			count++
		}
	}
	if count == 0 {
		return ""
	}
	return strconv.Itoa(count)
}

// idleUpdates lists the operations that updated the stack and none of its resources.
func (b *builder) idleUpdates(s *stack) (operations []int) {
	for i, o := range b.Episode {
		updated := s.parent == nil && o.Kind == history.Update || slices.ContainsFunc(s.own, func(e *history.Event) bool {
			return b.operations[e] == i && (e.Status == "UPDATE_IN_PROGRESS" || s.startMissing && strings.HasPrefix(e.Status, "UPDATE_"))
		})
		if updated && !s.hasWork(func(w *work) bool { return w.operation == i }) && !s.hasCause(i) {
			operations = append(operations, i)
		}
	}
	return operations
}

// startedAhead reports whether a resource began though another, which it refers to, never completed.
// AWS lets it once the other is only being checked for consistency.
func (b *builder) startedAhead(r, other *resource) bool {
	w := r.find(isForward)
	if w == nil || other == nil {
		return false
	}
	ahead := other.deployed(w.operation) != nil && other.deployed(w.operation).outcome != done
	if ahead {
		b.infer("%s began before %s was complete, so its reference to that is left out.", r.id, other.id)
	}
	return ahead
}

// fit gives a nested stack's template the parameters that its parent passes, and the outputs that it reads.
func fit(child, passed document, outputs []string) {
	for name := range passed {
		if child.peek("Parameters")[name] == nil {
			child.section("Parameters")[name] = object{"Type": "String"}
		}
	}
	for name := range child.peek("Parameters") {
		if declaration := child.peek("Parameters").peek(name); passed[name] == nil && declaration["Default"] == nil {
			child.peek("Parameters")[name] = object{"Type": declaration["Type"], "Default": madeUpValue(declaration)}
		}
	}
	for _, output := range outputs {
		if child.peek("Outputs")[output] == nil {
			child.section("Outputs")[output] = object{"Value": madeUp}
		}
	}
}

// withAResource gives a template that has none a resource that is switched off, since one is required.
func (d document) withAResource() document {
	if len(d.peek("Resources")) == 0 {
		d.section("Conditions")["Never"] = object{"Fn::Equals": []any{"yes", "no"}}
		d.section("Resources")["Nothing"] = object{"Type": "AWS::CloudFormation::WaitConditionHandle", "Condition": "Never"}
	}
	return d
}

func (s *stack) transformedIn(b *builder, operation int) bool {
	return slices.ContainsFunc(s.own, func(e *history.Event) bool { return e.Reason == events.Transformed && b.operations[e] == operation })
}
