package registry

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// DescribeType describes one of AWS's resource types, or a version of a private extension.
func (r *Registry) DescribeType(in *cloudformation.DescribeTypeInput) (*cloudformation.DescribeTypeOutput, error) {
	if out, ok := r.describePublic(in); ok {
		return out, nil
	}
	e, v, err := r.find(selector{in.Arn, in.Type, in.TypeName, in.VersionId})
	if err != nil {
		return nil, err
	}
	if v == nil {
		v = e.defaultVersion
	}
	out := &cloudformation.DescribeTypeOutput{
		Arn:              &v.arn,
		Type:             e.kind,
		TypeName:         &e.name,
		IsDefaultVersion: new(e.isDefault(v)),
		DeprecatedStatus: v.status(),
		Visibility:       types.VisibilityPrivate,
		ProvisioningType: v.provisioning,
		Schema:           &v.text,
		Description:      v.about.Description,
		SourceUrl:        v.about.SourceURL,
		DocumentationUrl: v.about.DocumentationURL,
		ExecutionRoleArn: v.role,
		LoggingConfig:    v.logging,
		TimeCreated:      &v.created,
		LastUpdated:      &v.created,
		TypeTestsStatus:  types.TypeTestsStatusNotTested,
	}
	if !e.defaultVersion.deprecated {
		out.DefaultVersionId = &e.defaultVersion.id
	}
	return out, nil
}

func (r *Registry) describePublic(in *cloudformation.DescribeTypeInput) (*cloudformation.DescribeTypeOutput, bool) {
	var name string
	if rest, ok := strings.CutPrefix(aws.ToString(in.Arn), r.publicARN("")); ok {
		name = strings.ReplaceAll(rest, "-", "::")
	} else if in.Type == types.RegistryTypeResource {
		name = aws.ToString(in.TypeName)
	}
	text, ok := schema.Document(name)
	if !ok {
		return nil, false
	}
	t, _ := schema.Lookup(name)
	return &cloudformation.DescribeTypeOutput{
		Arn:              new(r.publicARN(name)),
		Type:             types.RegistryTypeResource,
		TypeName:         &name,
		IsDefaultVersion: new(true),
		DeprecatedStatus: types.DeprecatedStatusLive,
		Visibility:       types.VisibilityPublic,
		ProvisioningType: provisioningOf(t.Updatable),
		Schema:           &text,
	}, true
}

// publicARN names one of AWS's types, which belong to no account.
func (r *Registry) publicARN(name string) string {
	return "arn:" + r.env.Partition() + ":cloudformation:" + r.env.Region + "::" + arnResource(types.RegistryTypeResource, name)
}
