package drift

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// Baseline is the state of a resource that a change set plans from.
type Baseline struct {
	Resolved  definition.Resolved
	StackTags map[string]string
	// Rebased says that some of it is actual, and not as it was last deployed. FromActual names those properties.
	Rebased    bool
	FromActual map[string]bool
}

// changedOutside replaces the expression of a field that has drifted. It equals no expression in any
// template, so a plan always finds the field edited.
type changedOutside struct{}

// Rebase puts actual values in place of the deployed ones: of each property that has drifted, and of each
// that the new template is the first to set. It leaves alone what no update could put back, and what cannot be read.
func (b Baseline) Rebase(t *schema.Type, found Comparison, actual, wanted map[string]any) Baseline {
	deployed := b.Resolved
	b.FromActual = map[string]bool{}
	b.Resolved.Properties, b.Resolved.Shown, b.Resolved.Fields = maps.Clone(deployed.Properties), maps.Clone(deployed.Shown), slices.Clone(deployed.Fields)
	readable := t.Model(actual)
	names := slices.AppendSeq(sortedKeys(deployed.Properties), maps.Keys(wanted))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		was, value := deployed.Properties[name], actual[name]
		drifted := found.Differs(name) || was == nil && readable[name] != nil
		if name == t.TagProperty {
			value = ownTags(value, was, wanted[name])
			drifted = !same(t, name, was, value)
		}
		if !drifted || found.holdsSecret(name) || t.ReplacementFor(name, was, value) == schema.Always || t.ReplacementAt(name) == schema.Always {
			continue
		}
		if value = schema.Texts(t.Shape().Child(name).Model(value)); wanted[name] != nil && same(t, name, wanted[name], value) {
			value = wanted[name] // the template says the same, perhaps in other words
		}
		b.set(name, value, !reflect.DeepEqual(was, deployed.Shown[name]))
	}
	b.rebaseStackTags(t, actual, deployed.Properties)
	return b
}

func same(t *schema.Type, name string, expected, actual any) bool {
	if expected == nil {
		return isEmpty(actual)
	}
	given := map[string]any{name: expected}
	return Compare(t, Expected{Properties: given, Shown: given}, map[string]any{name: actual}).Differences == nil
}

func (c Comparison) holdsSecret(property string) bool {
	return slices.ContainsFunc(c.Secret, func(path string) bool { return strings.HasPrefix(path+"/", "/"+property+"/") })
}

// ownTags leaves out the tags whose keys neither template has. Others may have put them there, and they stay.
func ownTags(actual, was, wanted any) any {
	own := schema.TagsIn(was)
	maps.Copy(own, schema.TagsIn(wanted))
	foreign := func(key string) bool { _, given := own[key]; return !given }
	switch actual := actual.(type) {
	case []any:
		return slices.DeleteFunc(slices.Clone(actual), func(tag any) bool { return nameOf(tag) != "" && foreign(nameOf(tag)) })
	case map[string]any:
		kept := maps.Clone(actual)
		maps.DeleteFunc(kept, func(key string, _ any) bool { return foreign(key) })
		return kept
	}
	return actual
}

func (b *Baseline) set(name string, value any, masked bool) {
	shown := value
	if masked && value != nil {
		shown = Mask
	}
	b.Rebased, b.FromActual[name] = true, true
	b.Resolved.Properties[name], b.Resolved.Shown[name] = value, shown
	place := definition.Place{Attribute: types.ResourceAttributeProperties, Name: name}
	b.Resolved.Fields = slices.DeleteFunc(b.Resolved.Fields, func(f definition.ResolvedField) bool { return f.Place == place })
	field := definition.ResolvedField{Field: &definition.Field{Place: place, Symbolic: changedOutside{}}, Value: definition.Value{Written: value, Shown: shown}}
	field.Early = field.Value
	b.Resolved.Fields = append(b.Resolved.Fields, field)
	if value == nil {
		delete(b.Resolved.Properties, name)
		delete(b.Resolved.Shown, name)
	}
}

func (b *Baseline) rebaseStackTags(t *schema.Type, actual, deployed map[string]any) {
	given, live := schema.TagsIn(t.WithTags(nil, b.StackTags)[t.TagProperty]), schema.TagsIn(actual[t.TagProperty])
	own, tags := schema.TagsIn(deployed[t.TagProperty]), maps.Clone(b.StackTags)
	for key := range given {
		if _, overridden := own[key]; overridden {
			continue
		}
		var present bool
		if tags[key], present = live[key]; !present {
			delete(tags, key)
		}
	}
	if !maps.Equal(tags, b.StackTags) {
		b.StackTags, b.Rebased = tags, true
	}
}
