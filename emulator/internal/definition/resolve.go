package definition

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/eval"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// Resolved is a resource with its values. They are shared, so nothing may change them.
type Resolved struct {
	// Properties are as a provider gets them: every scalar a string, and secrets in the clear.
	Properties map[string]any
	// Shown is the properties as events show them.
	Shown          map[string]any
	Metadata       map[string]any
	CreationPolicy map[string]any
	// DeletionPolicy and UpdateReplacePolicy are empty when the template gives none.
	DeletionPolicy      string
	UpdateReplacePolicy string
	// Fields is all of the above, in the form that plans compare.
	Fields []ResolvedField

	// secrets are the NoEcho values and the secrets that went into it.
	secrets []string
}

// ResolvedField is a field with its value.
type ResolvedField struct {
	*Field
	Value
}

// Resolve evaluates a resource whose dependencies all exist. Its error is the resource's failure.
func (d *Definition) Resolve(logicalID string, live Live, world World) (Resolved, error) {
	resolved, err := d.final(d.Resources[logicalID], live, world)
	if err != nil || d.StandIns || !slices.ContainsFunc(resolved.Fields, ResolvedField.hasReference) {
		return resolved, err
	}
	return resolved.withSecrets(world)
}

func (d *Definition) final(resource *Resource, live Live, world World) (Resolved, error) {
	if resource.fixed != nil {
		return *resource.fixed, nil
	}
	r := d.resolver(live, world)
	fields := make([]ResolvedField, len(resource.fields))
	for i, field := range resource.fields {
		value, err := r.final(field)
		if err != nil {
			return Resolved{}, err
		}
		fields[i] = ResolvedField{field, value}
	}
	return resource.assemble(fields), nil
}

func (f ResolvedField) hasReference() bool { return hasReference(f.Written) }

// Preview evaluates a resource as far as live knows, with Unknown for the rest, and reads no
// secret. It cannot fail: doubt is what a change set would warn of.
func (d *Definition) Preview(logicalID string, live Live, world World) (preview Resolved, doubt error) {
	resource := d.Resources[logicalID]
	if resource.fixed != nil {
		return *resource.fixed, nil
	}
	r := d.resolver(live, planning{world, d.outputsRead})
	fields := make([]ResolvedField, len(resource.fields))
	for i, field := range resource.fields {
		value, _, err := r.evaluate(field)
		if err != nil {
			value, doubt = field.Early, cmp.Or(doubt, err)
		}
		fields[i] = ResolvedField{field, value}
	}
	if r.scope.missingExport != "" {
		doubt = fmt.Errorf("No export named %s", r.scope.missingExport)
	}
	return resource.assemble(fields), cmp.Or(doubt, r.evaluator.Doubt)
}

// fixEarly assembles, once for every plan and deployment, a resource that waits for nothing.
func (r *Resource) fixEarly() {
	if slices.ContainsFunc(r.fields, (*Field).Waits) {
		return
	}
	fields := make([]ResolvedField, len(r.fields))
	for i, field := range r.fields {
		fields[i] = ResolvedField{field, field.Early}
	}
	r.fixed = new(r.assemble(fields))
}

func (r *Resource) assemble(fields []ResolvedField) Resolved {
	resolved := Resolved{
		Properties:     make(map[string]any, len(fields)),
		DeletionPolicy: r.DeletionPolicy, UpdateReplacePolicy: r.UpdateReplacePolicy, Fields: fields,
	}
	for _, field := range fields {
		resolved.secrets = append(resolved.secrets, field.noEcho...)
		switch {
		case field.Written == nil:
		case field.Attribute == types.ResourceAttributeProperties:
			resolved.Properties[field.Name] = field.Written
		case field.Attribute == types.ResourceAttributeMetadata:
			resolved.Metadata, _ = field.Written.(map[string]any)
		case field.Attribute == types.ResourceAttributeCreationPolicy:
			resolved.CreationPolicy, _ = field.Written.(map[string]any)
		}
	}
	resolved.Shown = shown(resolved.Properties, fields)
	return resolved
}

// shown is the properties themselves, unless something in them is masked.
func shown(properties map[string]any, fields []ResolvedField) map[string]any {
	if !slices.ContainsFunc(fields, func(field ResolvedField) bool { return field.masked }) {
		return properties
	}
	masked := make(map[string]any, len(properties))
	for _, field := range fields {
		if field.Written != nil && field.Attribute == types.ResourceAttributeProperties {
			masked[field.Name] = field.Shown
		}
	}
	return masked
}

// resolver evaluates fields against a stack's resources.
type resolver struct {
	scope     *scope
	evaluator *eval.Evaluator
	lookUp    lookUp
}

func (d *Definition) resolver(live Live, world World) resolver {
	s := &scope{definition: d, live: live, world: world}
	return resolver{s, s.evaluator(), d.plainText(world).limited()}
}

func (r resolver) evaluate(field *Field) (value Value, known bool, err error) {
	if !field.waits {
		return field.Early, true, nil
	}
	r.scope.readNoEcho = false
	evaluated, err := r.evaluator.Value(field.expression)
	if err != nil {
		return Value{}, false, err
	}
	var masking *eval.Evaluator
	if field.noEcho != nil || r.scope.readNoEcho {
		masking = (&scope{definition: r.scope.definition, live: r.scope.live, world: r.scope.world, hideNoEcho: true}).evaluator()
	}
	value, err = field.value(evaluated, masking, r.lookUp)
	return value, eval.Known(evaluated), err
}

// final evaluates a field that must be known by now.
func (r resolver) final(field *Field) (Value, error) {
	value, known, err := r.evaluate(field)
	switch {
	case err != nil || known:
		return value, err
	case r.scope.missingExport != "":
		return value, fmt.Errorf("No export named %s found", r.scope.missingExport)
	default:
		return value, fmt.Errorf("Unresolved resource dependencies %s", template.Bracket(sortedSet(resourcesIn(field.Reads))))
	}
}
