package plan

import (
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// change is a field that differs, or may. A value is zero on the side that lacks the field.
type change struct {
	definition.Place
	before, after definition.Value
	// edited says that the template or a parameter changed it, rather than only another resource.
	edited bool
	// waits says that its value comes from a resource or an export, and so is final only at deployment.
	waits      bool
	causes     []cause
	recreation schema.Replacement
}

func (c change) retags() bool { return c.Attribute == types.ResourceAttributeTags }

// cause is a parameter or a resource that a field reads and that changes.
type cause struct {
	source     types.ChangeSource
	entity     string
	evaluation types.EvaluationType
}

// pairs yields each field of either side with its counterpart, which is zero if there is none.
func pairs(before, after definition.Resolved) iter.Seq2[definition.ResolvedField, definition.ResolvedField] {
	return func(yield func(was, now definition.ResolvedField) bool) {
		if slices.EqualFunc(before.Fields, after.Fields, func(was, now definition.ResolvedField) bool { return was.Place == now.Place }) {
			for i, now := range after.Fields {
				if !yield(before.Fields[i], now) {
					return
				}
			}
			return
		}
		unpaired := make(map[definition.Place]definition.ResolvedField, len(before.Fields))
		for _, was := range before.Fields {
			unpaired[was.Place] = was
		}
		for _, now := range after.Fields {
			if !yield(unpaired[now.Place], now) {
				return
			}
			delete(unpaired, now.Place)
		}
		for _, was := range before.Fields {
			if _, removed := unpaired[was.Place]; removed && !yield(was, definition.ResolvedField{}) {
				return
			}
		}
	}
}

func placeOf(was, now definition.ResolvedField) definition.Place {
	if now.Field == nil {
		return was.Place
	}
	return now.Place
}

func (p *planner) compare(step *Step) (changes []change) {
	for was, now := range pairs(step.old.Resolved, step.after) {
		c := p.compareField(was, now)
		if !c.edited && c.causes == nil {
			continue
		}
		c.recreation = step.recreation(c.Place, was.Written, step.Properties[c.Name])
		changes = append(changes, c)
	}
	if retagged(step.schema, step.old, p.want.Tags) {
		changes = append(changes, change{Place: definition.Place{Attribute: types.ResourceAttributeTags}})
	}
	return changes
}

func (p *planner) compareField(was, now definition.ResolvedField) change {
	c := change{Place: placeOf(was, now), before: was.Value, after: now.Value}
	if now.Field == nil {
		c.edited = true
		return c
	}
	c.waits, c.causes = now.Waits(), p.resourceCauses(now.Reads)
	c.edited = was.Field == nil || !reflect.DeepEqual(was.Symbolic, now.Symbolic) ||
		// What it reads has moved on without it, as after an update that stopped half way.
		c.causes == nil && !reflect.DeepEqual(was.Written, now.Written)
	if c.edited {
		c.causes = append(p.parameterCauses(now.Reads), c.causes...)
	}
	return c
}

func (p *planner) parameterCauses(reads []definition.Read) (causes []cause) {
	for _, read := range reads {
		if read.Kind != definition.ReadsParameter {
			continue
		}
		switch p.want.CompareParameter(read.Name, p.deployed.Definition) {
		case definition.ParameterChanged:
			causes = append(causes, cause{types.ChangeSourceParameterReference, read.Name, types.EvaluationTypeStatic})
		case definition.ParameterUnknown:
			causes = append(causes, cause{types.ChangeSourceParameterReference, read.Name, types.EvaluationTypeDynamic})
		}
	}
	return causes
}

func (p *planner) resourceCauses(reads []definition.Read) (causes []cause) {
	for _, read := range reads {
		if !read.OfResource() || p.effectOn(read) == staysTheSame {
			continue
		}
		c := cause{types.ChangeSourceResourceReference, read.Name, types.EvaluationTypeStatic}
		if read.Kind == definition.ReadsAttribute {
			c.source, c.entity = types.ChangeSourceResourceAttribute, read.Name+"."+read.Attribute
		}
		if p.effectOn(read) == mayChange {
			c.evaluation = types.EvaluationTypeDynamic
		}
		causes = append(causes, c)
	}
	return causes
}

// retagged reports whether a change of the stack's tags reaches a resource.
func retagged(resourceType *schema.Type, old DeployedResource, tags map[string]string) bool {
	return (old.Type == definition.NestedStackType || resourceType != nil && resourceType.Taggable) && !maps.Equal(old.Tags, tags)
}
