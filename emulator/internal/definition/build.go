package definition

import (
	"cmp"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/eval"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// builder evaluates a template as far as it can be before any resource exists. That finds what
// each resource depends on, and every fault that AWS finds at the call.
type builder struct {
	*Definition
	scope *scope
	pin   lookUp
	// early and masking each serve the whole template, so that their limits do.
	early, masking *eval.Evaluator
}

func (d *Definition) build(t *template.Template, world World) error {
	if err := checkTypesExist(t.Resources, world); err != nil {
		return err
	}
	d.evaluator.Mappings = t.Mappings
	if err := d.decideConditions(t.Conditions, world); err != nil {
		return err
	}
	if err := d.checkRules(t.Rules); err != nil {
		return err
	}
	s := &scope{definition: d, declared: make(map[string]bool, len(t.Resources))}
	for _, resource := range t.Resources {
		s.declared[resource.LogicalID] = true
	}
	masked := &scope{definition: d, hideNoEcho: true}
	b := builder{Definition: d, scope: s, pin: d.pinning(world).limited(), early: s.evaluator(), masking: masked.evaluator()}
	if err := b.addResources(t.Resources); err != nil {
		return err
	}
	if err := b.addOutputs(t.Outputs); err != nil {
		return err
	}
	d.imports = sortedSet(d.imports)
	d.readThroughRoles(s.outputReferences, world)
	return nil
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

func checkTypesExist(resources []template.Resource, world World) error {
	var unknown []string
	for _, resource := range resources {
		if _, known := world.Schema(resource.Type); !known {
			unknown = append(unknown, resource.Type)
		}
	}
	if unknown != nil {
		return template.FormatError("Unrecognized resource types: %s", template.Bracket(sortedSet(unknown)))
	}
	return nil
}

func (d *Definition) decideConditions(section template.Object, world World) error {
	s := &scope{definition: d, world: withoutOutputs{world}}
	d.evaluator.Conditions = eval.NewConditions(section, *s.evaluator())
	if err := d.evaluator.Conditions.Decide(); err != nil {
		return err
	}
	reads := s.takeReads()
	if slices.ContainsFunc(reads, func(read Read) bool { return read.Kind == ReadsExport }) {
		return apierr.Validation("Template error: Cannot use Fn::ImportValue in Conditions.")
	}
	if slices.ContainsFunc(reads, func(read Read) bool { return read.Kind == ReadsStackOutput }) {
		return apierr.Validation("Template error: Cannot use Fn::GetStackOutput in Conditions.")
	}
	return refuseResources(reads, "Conditions")
}

func refuseResources(reads []Read, block string) error {
	if names := resourcesIn(reads); names != nil {
		return template.FormatError("Unresolved dependencies %s. Cannot reference resources in the %s block of the template", template.Bracket(sortedSet(names)), block)
	}
	return nil
}

func resourcesIn(reads []Read) (logicalIDs []string) {
	for _, read := range reads {
		if read.OfResource() {
			logicalIDs = append(logicalIDs, read.Name)
		}
	}
	return logicalIDs
}

// switchedOff reports whether a resource's or an output's condition is false.
func (b *builder) switchedOff(condition string) (bool, error) {
	if condition == "" {
		return false, nil
	}
	truth, err := b.evaluator.Conditions.Truth(condition)
	return truth == eval.False, err
}

// absent lists those of logicalIDs that are not declared or are switched off.
func (b *builder) absent(logicalIDs []string) []string {
	return sortedSet(slices.DeleteFunc(logicalIDs, func(logicalID string) bool { return b.Resources[logicalID] != nil }))
}

func (b *builder) addResources(declared []template.Resource) (err error) {
	b.Resources = make(map[string]*Resource, len(declared))
	resources := make([]*Resource, 0, len(declared))
	var dependencies []string
	for _, declaration := range declared {
		off, err := b.switchedOff(declaration.Condition)
		if err != nil {
			return err
		}
		if off {
			continue
		}
		resource, err := b.resource(declaration)
		if err != nil {
			return err
		}
		b.Resources[resource.LogicalID] = resource
		resources = append(resources, resource)
		dependencies = append(dependencies, resource.Dependencies...)
	}
	if absent := b.absent(dependencies); len(absent) > 0 {
		return template.FormatError("Unresolved resource dependencies %s in the Resources block of the template", template.Bracket(absent))
	}
	b.Order, err = order(resources)
	return err
}

func (b *builder) resource(declaration template.Resource) (*Resource, error) {
	r := &Resource{LogicalID: declaration.LogicalID, Type: declaration.Type, Dependencies: slices.Clone(declaration.DependsOn)}
	properties, err := b.properties(declaration.Properties)
	if err != nil {
		return nil, err
	}
	r.fields = make([]*Field, 0, len(properties))
	for _, property := range properties {
		if err := b.addField(r, Place{types.ResourceAttributeProperties, property.Key}, property.Value); err != nil {
			return nil, err
		}
	}
	for _, attribute := range []types.ResourceAttribute{
		types.ResourceAttributeMetadata, types.ResourceAttributeCreationPolicy, types.ResourceAttributeUpdatePolicy,
		types.ResourceAttributeUpdateReplacePolicy, types.ResourceAttributeDeletionPolicy,
	} {
		if expression := declaration.Body.Get(string(attribute)); expression != nil {
			if err := b.addField(r, Place{Attribute: attribute}, expression); err != nil {
				return nil, err
			}
		}
	}
	r.Dependencies = sortedSet(r.Dependencies)
	r.fixEarly()
	return r, nil
}

// properties returns a resource's properties one by one, also when an Fn::If chooses among sets.
func (b *builder) properties(written template.Object) (template.Object, error) {
	branch, err := b.early.Branch(written)
	properties, isObject := branch.(template.Object)
	switch {
	case err != nil:
		return nil, err
	case !isObject:
		return nil, template.FormatError("Any Properties member must be an object.")
	case eval.IsCall(properties):
		// AWS::NoValue, or an Fn::If that is not decided yet. Neither has properties to speak of.
		_, err := b.early.Value(properties)
		b.scope.takeReads()
		return nil, err
	default:
		return properties, nil
	}
}

func (b *builder) addField(r *Resource, place Place, expression any) error {
	field, err := b.field(place, expression)
	if err != nil || field.Early.Written == nil {
		return err
	}
	r.fields = append(r.fields, field)
	r.Dependencies = append(r.Dependencies, resourcesIn(field.Reads)...)
	switch place.Attribute {
	case types.ResourceAttributeDeletionPolicy:
		r.DeletionPolicy, err = b.policy(r, field, "Delete", "Retain", "RetainExceptOnCreate", "Snapshot")
		if r.DeletionPolicy == "Snapshot" && !takesSnapshots(r.Type) {
			err = apierr.Validation("Template error: resource type %s does not support deletion policy Snapshot", r.Type)
		}
	case types.ResourceAttributeUpdateReplacePolicy:
		r.UpdateReplacePolicy, err = b.policy(r, field, "Delete", "Retain", "Snapshot")
	case types.ResourceAttributeProperties:
		err = cmp.Or(b.checkSecureReferences(r.Type, field), b.checkSetIsSelfManaged(r.Type, field))
	}
	return err
}

func (b *builder) policy(r *Resource, field *Field, allowed ...string) (string, error) {
	policy, isString := field.Early.Written.(string)
	switch {
	case field.waits && !b.evaluator.Settled:
		return "", nil
	case !isString:
		return "", template.FormatError("Every %s member must be a string.", field.Attribute)
	case !slices.Contains(allowed, policy):
		return "", template.FormatError("Unrecognized %s %s for resource %s", field.Attribute, policy, r.LogicalID)
	default:
		return policy, nil
	}
}

// takesSnapshots is the User Guide's list.
func takesSnapshots(resourceType string) bool {
	switch resourceType {
	case "AWS::DocDB::DBCluster", "AWS::EC2::Volume", "AWS::ElastiCache::CacheCluster", "AWS::ElastiCache::ReplicationGroup",
		"AWS::Neptune::DBCluster", "AWS::RDS::DBCluster", "AWS::RDS::DBInstance", "AWS::Redshift::Cluster":
		return true
	default:
		return false
	}
}
