package rebuild

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/internal/events"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// madeUp is the value of a parameter that nobody gave.
const madeUp = "made-up"

// realTemplate is the template that a stack really had, before the episode or in its last operation.
type realTemplate struct {
	document
	// of is the operation whose template it is.
	of         int
	parameters map[string]string
}

// ParseTemplate reads a template for [Request].
func ParseTemplate(body string) (map[string]any, error) {
	parsed, err := template.Parse(body)
	if err != nil {
		return nil, err
	}
	switch inner := parsed.Get("TemplateBody").(type) { // as get-template prints it
	case string:
		return ParseTemplate(inner)
	case template.Object:
		return ParseTemplate(template.JSON(inner))
	}
	decoded, err := pattern.Decode([]byte(template.JSON(parsed)))
	t, _ := decoded.(object)
	switch {
	case err != nil:
		return nil, err
	case t["Transform"] != nil || strings.Contains(body, "Fn::Transform"):
		return nil, errors.New("it has a transform, so it does not show the stack's resources; " +
			"give the output of aws cloudformation get-template --template-stage Processed")
	case len(document(t).peek("Resources")) == 0:
		return nil, errors.New("it has no Resources, so it is not a template")
	}
	_, err = template.Read(parsed)
	return t, err
}

func (t *realTemplate) declares(id string) bool { return t != nil && t.peek("Resources")[id] != nil }

// needs lists the names that a resource refers to or depends on.
func (t *realTemplate) needs(id string) []string { return names(t.peek("Resources")[id]) }

// outputsRead gives the outputs that the template reads of each nested stack, by its logical id.
func (t *realTemplate) outputsRead() map[string][]string {
	if t == nil {
		return nil
	}
	outputs := map[string][]string{}
	for _, read := range reads(object(t.document)) {
		if id, output, found := strings.Cut(read, ".Outputs."); found {
			outputs[id] = append(outputs[id], output)
		}
	}
	return outputs
}

// passed gives the parameters that a resource hands to its nested stack, or nil.
func (d document) passed(id string) document {
	if d.peek("Resources").peek(id)["Type"] != events.StackType {
		return nil
	}
	return d.peek("Resources").peek(id).peek("Properties").peek("Parameters")
}

// knownTemplates gives the templates that were fetched or given, with their parameters.
func (b *builder) knownTemplates() (map[*stack]*realTemplate, error) {
	known := map[*stack]*realTemplate{}
	for s := range b.root.tree {
		t := &realTemplate{parameters: map[string]string{}}
		if s.source != nil && s.source.Template != "" {
			t.document, _ = ParseTemplate(s.source.Template) // one that cannot be used is as good as none
			t.parameters = s.source.Parameters
		}
		if s.parent == nil && b.Template != nil {
			t.document = b.Template
		}
		if t.document != nil {
			known[s] = t
		}
	}
	if t := known[b.root]; t != nil {
		for _, name := range slices.Sorted(maps.Keys(b.Parameters)) {
			if t.peek("Parameters")[name] == nil {
				return nil, fmt.Errorf("--parameter %s: the template has no such parameter", name)
			}
			t.parameters[name] = b.Parameters[name]
		}
	}
	return known, nil
}

// adoptTemplates gives each stack its real template, where that is known and of use.
func (b *builder) adoptTemplates(known map[*stack]*realTemplate) error {
	if b.realResources {
		return b.keepOnlyTheMistake()
	}
	b.infer("The resources are stand-ins: they have their real types and ids of their own, but no service checks or holds them.")
	for s := range b.root.tree {
		t := known[s]
		if t == nil {
			if s.source != nil {
				b.infer("The template of %s is made up from the resources in its events.", s.source.Name)
			}
			continue
		}
		if err := b.adopt(s, t); err != nil && s.parent == nil && b.Template != nil {
			return err
		} else if err != nil {
			b.infer("The template of %s is made up, since its present one no longer fits these events.", s.source.Name)
		}
	}
	return nil
}

func (b *builder) keepOnlyTheMistake() error {
	for r, w := range b.root.works {
		return b.root.causes[0].event.Errorf("that comes before any work on a resource, but %s had a %s", r.id, w.verb)
	}
	b.root.resources = nil
	return nil
}

// place finds out whether the template is from before the episode or from its last operation. It fails if
// the template is another stack's.
func (b *builder) place(s *stack, t *realTemplate) error {
	t.of = len(b.Episode) - 1
	shared, declared := false, t.peek("Resources")
	for _, r := range s.resources {
		switch typeName := declared.peek(r.id)["Type"]; {
		case typeName == nil && r.added() && s.born == setUp, typeName != nil && !r.declaredIn(t.of):
			t.of = setUp
		case typeName != nil && typeName != r.typeName && r.typeName != unknownType && len(r.works) > 0:
			return fmt.Errorf("the template is not this stack's: %s is an %s there, and an %s in the events", r.id, typeName, r.typeName)
		}
		shared = shared || declared[r.id] != nil
	}
	if !shared && slices.ContainsFunc(s.resources, func(r *resource) bool { return !r.added() || s.born != setUp }) {
		return fmt.Errorf("the template is not this stack's: it has none of the resources in the events, such as %s", s.resources[0].id)
	}
	if s.source.Template != "" && (s.parent != nil || b.Template == nil) && strings.HasPrefix(b.last().Status(), "UPDATE_ROLLBACK_") {
		t.of = setUp // a rollback has put the old one back
	}
	return nil
}

func (b *builder) adopt(s *stack, t *realTemplate) error {
	if err := b.place(s, t); err != nil {
		return err
	}
	if s.parent == nil {
		b.makeUpParameters(t)
	}
	s.template = t
	declared := t.peek("Resources")
	s.resources = slices.DeleteFunc(s.resources, func(r *resource) bool { return len(r.works) == 0 && !t.declares(r.id) && r.typeName != unknownType })
	for _, id := range declared.keys() {
		r := s.resource(id, "")
		if r.typeName, _ = declared.peek(id)["Type"].(string); r.isStack() && r.child == nil {
			r.child = &stack{path: s.path + "/" + id, parent: s, byID: map[string]*resource{}, born: s.born}
		}
	}
	if s.born == setUp {
		b.infer("The template of %s on the other side of the update is inferred: it differs only where the events show a change.", s.source.Name)
	}
	return nil
}

// makeUpParameters gives every parameter of a root a value. A nested stack gets its own from its parent.
func (b *builder) makeUpParameters(t *realTemplate) {
	declared := t.peek("Parameters")
	for _, name := range declared.keys() {
		if _, given := t.parameters[name]; !given && declared.peek(name)["Default"] == nil {
			allowed, _ := declared.peek(name)["AllowedValues"].([]any)
			first, _ := template.Texts(allowed)
			t.parameters[name] = cmp.Or(append(first, madeUpValue(declared.peek(name)))...)
			b.infer("The parameter %s has a made-up value; give the real one with --parameter.", name)
		}
	}
}

// madeUpValue gives a list enough items for Fn::Select.
func madeUpValue(declaration document) string {
	switch typeName := fmt.Sprint(declaration["Type"]); {
	case strings.Contains(typeName, "List"):
		return strings.Repeat(madeUp+",", 5) + madeUp
	case typeName == "Number":
		return "1"
	}
	return madeUp
}
