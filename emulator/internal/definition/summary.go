package definition

import (
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// examine checks a template with no parameter known and no transform run.
func examine(body string, world World) (source, error) {
	document, err := template.Parse(body)
	if err != nil {
		return source{}, err
	}
	s, err := open(document, template.NewMatcher(world.CallOut))
	if err != nil || s.template == nil {
		return s, err
	}
	var d Definition
	d.declareParameters(s.header.Parameters)
	return s, d.build(s.template, world)
}

// capabilities says what a caller must acknowledge. A nested stack could hold anything.
func (s source) capabilities() (capabilities []types.Capability, reason *string) {
	if s.template == nil {
		return []types.Capability{types.CapabilityCapabilityAutoExpand}, nil
	}
	needed, neededBy := neededCapability(s.template.Resources)
	capabilities = []types.Capability{needed}
	if slices.ContainsFunc(s.template.Resources, func(r template.Resource) bool { return r.Type == NestedStackType }) {
		capabilities, neededBy = []types.Capability{types.CapabilityCapabilityNamedIam, types.CapabilityCapabilityAutoExpand}, []string{NestedStackType}
	}
	if neededBy == nil {
		return nil, nil
	}
	return capabilities, new("The following resource(s) require capabilities: " + template.Bracket(neededBy))
}

func (s source) description() *string {
	if s.header.Description == "" {
		return nil
	}
	return new(s.header.Description)
}

// Validate answers ValidateTemplate.
func Validate(body string, world World) (*cloudformation.ValidateTemplateOutput, error) {
	s, err := examine(body, world)
	if err != nil {
		return nil, err
	}
	out := &cloudformation.ValidateTemplateOutput{Description: s.description(), DeclaredTransforms: s.transforms, Parameters: []types.TemplateParameter{}}
	out.Capabilities, out.CapabilitiesReason = s.capabilities()
	for _, p := range s.header.Parameters {
		out.Parameters = append(out.Parameters, types.TemplateParameter{ParameterKey: &p.Name, DefaultValue: p.Default, Description: p.Description, NoEcho: &p.NoEcho})
	}
	return out, nil
}

// Summarise answers GetTemplateSummary.
func Summarise(body string, world World) (*cloudformation.GetTemplateSummaryOutput, error) {
	s, err := examine(body, world)
	if err != nil {
		return nil, err
	}
	out := &cloudformation.GetTemplateSummaryOutput{
		Version: new(template.FormatVersion), Description: s.description(), DeclaredTransforms: s.transforms, Parameters: []types.ParameterDeclaration{},
	}
	out.Capabilities, out.CapabilitiesReason = s.capabilities()
	if s.header.Metadata != nil {
		out.Metadata = new(template.JSON(s.header.Metadata))
	}
	for _, p := range s.header.Parameters {
		out.Parameters = append(out.Parameters, types.ParameterDeclaration{
			ParameterKey: &p.Name, ParameterType: &p.Type, DefaultValue: p.Default, Description: p.Description, NoEcho: &p.NoEcho,
			ParameterConstraints: &types.ParameterConstraints{AllowedValues: p.AllowedValues},
		})
	}
	if s.template != nil {
		for _, resource := range s.template.Resources {
			out.ResourceTypes = append(out.ResourceTypes, resource.Type)
		}
		out.ResourceIdentifierSummaries = identifierSummaries(s.template.Resources, world)
	}
	return out, nil
}

// SummariseLeniently answers GetTemplateSummary with TreatUnrecognizedResourceTypesAsWarnings.
func SummariseLeniently(body string, world World) (*cloudformation.GetTemplateSummaryOutput, error) {
	out, err := Summarise(body, lenient{world})
	if err != nil {
		return nil, err
	}
	unknown := slices.DeleteFunc(slices.Clone(out.ResourceTypes), func(name string) bool {
		_, known := world.Schema(name)
		return known
	})
	if len(unknown) > 0 {
		out.Warnings = &types.Warnings{UnrecognizedResourceTypes: sortedSet(unknown)}
	}
	return out, nil
}

// lenient is a world in which every resource type exists.
type lenient struct{ World }

func (l lenient) Schema(name string) (*schema.Type, bool) {
	if t, known := l.World.Schema(name); known {
		return t, true
	}
	return &schema.Type{Name: name}, true
}

// identifierSummaries groups the resources that could be imported by type.
func identifierSummaries(resources []template.Resource, world World) (summaries []types.ResourceIdentifierSummary) {
	places := map[string]int{}
	for _, resource := range resources {
		resourceType, _ := world.Schema(resource.Type)
		if !resourceType.Importable() {
			continue
		}
		place, seen := places[resource.Type]
		if !seen {
			place, places[resource.Type] = len(summaries), len(summaries)
			// An identifier of several parts is one entry, with commas between them.
			identifier := strings.Join(resourceType.PrimaryIdentifier, ",")
			summaries = append(summaries, types.ResourceIdentifierSummary{ResourceType: &resource.Type, ResourceIdentifiers: []string{identifier}})
		}
		summaries[place].LogicalResourceIds = append(summaries[place].LogicalResourceIds, resource.LogicalID)
	}
	return summaries
}
