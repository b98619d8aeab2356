package api

import (
	"cmp"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

func (a *API) describeStackResource(in *cfn.DescribeStackResourceInput) (*cfn.DescribeStackResourceOutput, error) {
	s, err := a.stack(in.StackName, missingQuoted)
	if err != nil {
		return nil, err
	}
	logicalID := *in.LogicalResourceId
	res := s.Resources[logicalID]
	if res == nil {
		return nil, apierr.Validation("Resource %s does not exist for stack %s", logicalID, *in.StackName)
	}
	return &cfn.DescribeStackResourceOutput{StackResourceDetail: &types.StackResourceDetail{
		StackId: &s.ID, StackName: &s.Name, LogicalResourceId: &res.LogicalID, PhysicalResourceId: optional(res.PhysicalID),
		ResourceType: &res.Type, ResourceStatus: res.Status, ResourceStatusReason: optional(res.Reason),
		LastUpdatedTimestamp: &res.Updated, DriftInformation: new(resourceDrift(s, res)),
		Metadata: cmp.Or(documentText(res.Resolved.Metadata), aws.String("{}")),
	}}, nil
}

// describeStackResources has no paging: AWS returns the first hundred.
func (a *API) describeStackResources(in *cfn.DescribeStackResourcesInput) (*cfn.DescribeStackResourcesOutput, error) {
	s, err := a.stackOfResources(in)
	if err != nil {
		return nil, err
	}
	resources := slices.DeleteFunc(s.SortedResources(), func(res *engine.Resource) bool {
		return in.LogicalResourceId != nil && res.LogicalID != *in.LogicalResourceId
	})
	resources = resources[:min(len(resources), pageSize)]
	return &cfn.DescribeStackResourcesOutput{StackResources: paging.Convert(resources, func(res *engine.Resource) types.StackResource {
		return types.StackResource{
			StackId: &s.ID, StackName: &s.Name, LogicalResourceId: &res.LogicalID, PhysicalResourceId: optional(res.PhysicalID),
			ResourceType: &res.Type, ResourceStatus: res.Status, ResourceStatusReason: optional(res.Reason),
			Timestamp: &res.Updated, DriftInformation: new(resourceDrift(s, res)),
		}
	})}, nil
}

func (a *API) stackOfResources(in *cfn.DescribeStackResourcesInput) (*engine.Stack, error) {
	switch {
	case in.StackName != nil && in.PhysicalResourceId != nil:
		return nil, apierr.Validation("StackName and PhysicalResourceId cannot both be specified")
	case in.StackName != nil:
		return a.stack(in.StackName, missingWithID)
	case aws.ToString(in.PhysicalResourceId) == "":
		return nil, apierr.Validation("Either StackName or PhysicalResourceId must be specified")
	}
	for _, s := range a.engine.Stacks() {
		for _, res := range s.Resources {
			if res.PhysicalID == *in.PhysicalResourceId && s.Status() != types.StackStatusDeleteComplete {
				return s, nil
			}
		}
	}
	return nil, apierr.Validation("Stack for %s does not exist", *in.PhysicalResourceId)
}

func (a *API) listStackResources(in *cfn.ListStackResourcesInput) (*cfn.ListStackResourcesOutput, error) {
	s, err := a.stack(in.StackName, missingWithID)
	if err != nil {
		return nil, err
	}
	resources, next, err := page(a, listing{token: in.NextToken}, s.SortedResources(), func(res *engine.Resource) string { return res.LogicalID })
	summaries := paging.Convert(resources, func(res *engine.Resource) types.StackResourceSummary { return summariseResource(s, res) })
	return &cfn.ListStackResourcesOutput{StackResourceSummaries: summaries, NextToken: next}, err
}

func summariseResource(s *engine.Stack, res *engine.Resource) types.StackResourceSummary {
	return types.StackResourceSummary{
		LogicalResourceId: &res.LogicalID, PhysicalResourceId: optional(res.PhysicalID), ResourceType: &res.Type,
		ResourceStatus: res.Status, ResourceStatusReason: optional(res.Reason), LastUpdatedTimestamp: &res.Updated,
		DriftInformation: new(types.StackResourceDriftInformationSummary(resourceDrift(s, res))),
	}
}
