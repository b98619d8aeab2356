package registry

import (
	"cmp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
)

// ListTypes lists the account's own extensions or, with Visibility PUBLIC, AWS's resource types.
func (r *Registry) ListTypes(in *cloudformation.ListTypesInput) (*cloudformation.ListTypesOutput, error) {
	filters := cmp.Or(in.Filters, &types.TypeFilters{})
	candidates, category := r.privateTypes, types.CategoryRegistered
	if in.Visibility == types.VisibilityPublic {
		candidates, category = r.publicTypes, types.CategoryAwsTypes
	}
	summaries := map[string]types.TypeSummary{}
	if cmp.Or(filters.Category, category) == category && filters.PublisherId == nil {
		for _, summary := range candidates(cmp.Or(in.DeprecatedStatus, types.DeprecatedStatusLive), in.ProvisioningType) {
			if cmp.Or(in.Type, summary.Type) == summary.Type && strings.HasPrefix(*summary.TypeName, aws.ToString(filters.TypeNamePrefix)) {
				summaries[*summary.TypeArn] = summary
			}
		}
	}
	listed, next, err := page(r, summaries, in.NextToken, in.MaxResults)
	return &cloudformation.ListTypesOutput{TypeSummaries: listed, NextToken: next}, err
}

func (r *Registry) privateTypes(status types.DeprecatedStatus, provisioning types.ProvisioningType) []types.TypeSummary {
	var summaries []types.TypeSummary
	for _, e := range r.sorted() {
		v := e.defaultVersion
		if v.status() == status && cmp.Or(provisioning, v.provisioning) == v.provisioning {
			summaries = append(summaries, types.TypeSummary{
				Type: e.kind, TypeName: &e.name, TypeArn: &e.arn,
				DefaultVersionId: &v.id, Description: v.about.Description, LastUpdated: &v.created,
			})
		}
	}
	return summaries
}

func (r *Registry) publicTypes(status types.DeprecatedStatus, provisioning types.ProvisioningType) []types.TypeSummary {
	if status != types.DeprecatedStatusLive {
		return nil
	}
	var summaries []types.TypeSummary
	for name, updatable := range schema.Published() {
		if provisioning == "" || provisioning == provisioningOf(updatable) {
			summaries = append(summaries, types.TypeSummary{Type: types.RegistryTypeResource, TypeName: &name, TypeArn: new(r.publicARN(name))})
		}
	}
	return summaries
}

// ListTypeVersions lists the versions of a private extension, oldest first.
func (r *Registry) ListTypeVersions(in *cloudformation.ListTypeVersionsInput) (*cloudformation.ListTypeVersionsOutput, error) {
	e, _, err := r.find(selector{arn: in.Arn, kind: in.Type, name: in.TypeName})
	if err != nil {
		// This operation has no TypeNotFoundException among its errors.
		return nil, refusal("%v", err)
	}
	summaries := map[string]types.TypeVersionSummary{}
	for _, v := range e.versions {
		if v.status() == cmp.Or(in.DeprecatedStatus, types.DeprecatedStatusLive) {
			summaries[v.id] = types.TypeVersionSummary{
				Type: e.kind, TypeName: &e.name, VersionId: &v.id, Arn: &v.arn,
				IsDefaultVersion: new(e.isDefault(v)), Description: v.about.Description, TimeCreated: &v.created,
			}
		}
	}
	listed, next, err := page(r, summaries, in.NextToken, in.MaxResults)
	return &cloudformation.ListTypeVersionsOutput{TypeVersionSummaries: listed, NextToken: next}, err
}

// ListTypeRegistrations lists the tokens of registrations in one status, IN_PROGRESS by default.
func (r *Registry) ListTypeRegistrations(in *cloudformation.ListTypeRegistrationsInput) (*cloudformation.ListTypeRegistrationsOutput, error) {
	arn := aws.ToString(in.TypeArn)
	if in.TypeName != nil {
		arn = r.arn(cmp.Or(in.Type, types.RegistryTypeResource), *in.TypeName)
	}
	tokens := map[string]string{}
	for _, g := range r.registrations {
		if g.status() == in.RegistrationStatusFilter && cmp.Or(arn, g.typeARN) == g.typeARN {
			tokens[g.token] = g.token
		}
	}
	listed, next, err := page(r, tokens, in.NextToken, in.MaxResults)
	return &cloudformation.ListTypeRegistrationsOutput{RegistrationTokenList: listed, NextToken: next}, err
}

// page returns one page of a listing whose items are keyed in their order.
func page[T any](r *Registry, items map[string]T, token *string, limit *int32) ([]T, *string, error) {
	return paging.Page(r.env, paging.Rule{Size: 100, BadToken: "ValidationError"}, paging.Request{Token: token, Limit: limit}, items, nil)
}
