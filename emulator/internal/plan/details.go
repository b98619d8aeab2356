package plan

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// details gives a Modify's Details. A target has one for each of its causes, and one for being
// modified directly, which is Dynamic whenever there is also a cause.
func (s *Step) details(withValues bool) []types.ResourceChangeDetail {
	details := []types.ResourceChangeDetail{}
	add := func(target types.ResourceTargetDefinition, c cause) {
		detail := types.ResourceChangeDetail{Target: &target, ChangeSource: c.source, Evaluation: c.evaluation}
		if c.entity != "" {
			detail.CausingEntity = &c.entity
		}
		details = append(details, detail)
	}
	for _, c := range s.changes {
		if c.retags() {
			add(c.target(), cause{evaluation: types.EvaluationTypeStatic})
			continue
		}
		targets := []types.ResourceTargetDefinition{c.target()}
		if withValues {
			targets = c.valueTargets(s.schema)
		}
		for _, target := range targets {
			direct := cause{source: types.ChangeSourceDirectModification, evaluation: types.EvaluationTypeStatic}
			for _, because := range c.causes {
				add(target, because)
				direct.evaluation = types.EvaluationTypeDynamic
			}
			if c.edited || withValues {
				add(target, direct)
			}
		}
	}
	if s.Type == definition.NestedStackType {
		add(change{Place: definition.Place{Attribute: types.ResourceAttributeProperties}}.target(),
			cause{source: types.ChangeSourceAutomatic, evaluation: types.EvaluationTypeDynamic})
	}
	return details
}

func (c change) target() types.ResourceTargetDefinition {
	target := types.ResourceTargetDefinition{Attribute: c.Attribute, RequiresRecreation: types.RequiresRecreation(c.recreation.String())}
	if c.Name != "" {
		target.Name = &c.Name
	}
	return target
}

// valueTargets has a target for each place in the field at which the values differ.
func (c change) valueTargets(resourceType *schema.Type) (targets []types.ResourceTargetDefinition) {
	root, shape := "/"+string(c.Attribute), schema.Shape{}
	if c.Name != "" {
		root += "/" + c.Name
		if resourceType != nil {
			shape = resourceType.Properties[c.Name].Shape
		}
	}
	differences(nil, shape, c.before.Written, c.after.Written, func(path []string) {
		target := c.target()
		target.Path = new(strings.Join(append([]string{root}, path...), "/"))
		target.BeforeValue, target.AfterValue = shownAt(c.before.Shown, path), shownAt(c.after.Shown, path)
		switch {
		case target.BeforeValue == nil:
			target.AttributeChangeType = types.AttributeChangeTypeAdd
		case target.AfterValue == nil:
			target.AttributeChangeType = types.AttributeChangeTypeRemove
		default:
			target.AttributeChangeType = types.AttributeChangeTypeModify
		}
		targets = append(targets, target)
	})
	return targets
}

// differences goes as deep as the schema describes, so a policy document differs as a whole.
func differences(path []string, shape schema.Shape, before, after any, found func(path []string)) {
	if reflect.DeepEqual(before, after) {
		return
	}
	keys := sharedKeys(before, after)
	if keys == nil || shape.Kind == schema.Any {
		found(path)
		return
	}
	for _, key := range keys {
		inner := shape.Members[key].Shape
		if shape.Element != nil {
			inner = *shape.Element
		}
		differences(append(path, key), inner, child(before, key), child(after, key), found)
	}
}

// sharedKeys lists every key of two objects or every index of two lists. Of other pairs it is nil.
func sharedKeys(before, after any) (keys []string) {
	wasList, wasIsList := before.([]any)
	if list, isList := after.([]any); isList && wasIsList {
		for i := range max(len(wasList), len(list)) {
			keys = append(keys, strconv.Itoa(i))
		}
	}
	wasObject, wasIsObject := before.(map[string]any)
	if object, isObject := after.(map[string]any); isObject && wasIsObject {
		keys = slices.AppendSeq(slices.Collect(maps.Keys(wasObject)), maps.Keys(object))
		slices.Sort(keys)
	}
	return slices.Compact(keys)
}

// child returns a member or an item. Every part of a masked value is that mask.
func child(value any, key string) any {
	switch value := value.(type) {
	case map[string]any:
		return value[key]
	case []any:
		if i, _ := strconv.Atoi(key); i < len(value) {
			return value[i]
		}
		return nil
	default:
		return value
	}
}

func shownAt(value any, path []string) *string {
	for _, key := range path {
		value = child(value, key)
	}
	switch value := value.(type) {
	case nil:
		return nil
	case string:
		return &value
	case definition.Unknown:
		return new(value.String())
	default:
		return new(template.JSON(value))
	}
}
