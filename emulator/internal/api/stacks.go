package api

import (
	"math"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

func (a *API) describeStacks(in *cfn.DescribeStacksInput) (*cfn.DescribeStacksOutput, error) {
	if in.StackName != nil {
		name := in.StackName
		if deleted := a.engine.JustDeleted(*name); deleted != nil {
			name = &deleted.ID
		}
		s, err := a.stack(name, missingWithID)
		if err != nil {
			return nil, err
		}
		return &cfn.DescribeStacksOutput{Stacks: []types.Stack{describeStack(s)}}, nil
	}
	stacks, next, err := a.pageOfStacks(in.NextToken, func(status types.StackStatus) bool {
		return status != types.StackStatusDeleteComplete
	})
	described := paging.Convert(stacks, describeStack)
	for i := range described {
		described[i].EnableTerminationProtection = nil // AWS gives it only for a stack that is named
	}
	return &cfn.DescribeStacksOutput{Stacks: described, NextToken: next}, err
}

func (a *API) listStacks(in *cfn.ListStacksInput) (*cfn.ListStacksOutput, error) {
	stacks, next, err := a.pageOfStacks(in.NextToken, func(status types.StackStatus) bool {
		return len(in.StackStatusFilter) == 0 || slices.Contains(in.StackStatusFilter, status)
	})
	return &cfn.ListStacksOutput{StackSummaries: paging.Convert(stacks, summariseStack), NextToken: next}, err
}

func (a *API) pageOfStacks(token *string, wanted func(types.StackStatus) bool) ([]*engine.Stack, *string, error) {
	stacks := slices.DeleteFunc(a.engine.Stacks(), func(s *engine.Stack) bool { return !wanted(s.Status()) })
	stacks, next, err := page(a, listing{token: token}, stacks, func(s *engine.Stack) string { return sortable(math.MaxInt - s.Serial) })
	for _, s := range stacks {
		s.Seen()
	}
	return stacks, next, err
}

func summariseStack(s *engine.Stack) types.StackSummary {
	summary := types.StackSummary{
		StackId: &s.ID, StackName: &s.Name, StackStatus: s.Status(), StackStatusReason: optional(s.Reason()),
		CreationTime: &s.Created, LastUpdatedTime: optionalTime(s.Updated), DeletionTime: optionalTime(s.Deleted),
		DriftInformation: new(types.StackDriftInformationSummary(stackDrift(s))),
		LastOperations: optionalList(paging.Convert(s.LastOperations(), func(op *engine.Operation) types.OperationEntry {
			return types.OperationEntry{OperationId: &op.ID, OperationType: op.Type}
		})),
	}
	if s.Definition != nil {
		summary.TemplateDescription = optional(s.Definition.Description)
	}
	if s.Parent != nil {
		summary.ParentId, summary.RootId = &s.Parent.ID, &s.Root().ID
	}
	return summary
}

func describeStack(s *engine.Stack) types.Stack {
	summary := summariseStack(s)
	out := types.Stack{
		StackId: summary.StackId, StackName: summary.StackName, Description: summary.TemplateDescription,
		StackStatus: summary.StackStatus, StackStatusReason: summary.StackStatusReason,
		CreationTime: summary.CreationTime, LastUpdatedTime: summary.LastUpdatedTime, DeletionTime: summary.DeletionTime,
		ParentId: summary.ParentId, RootId: summary.RootId, LastOperations: summary.LastOperations,
		DriftInformation: new(stackDrift(s)),
		Capabilities:     optionalList(s.Capabilities), NotificationARNs: present(s.NotificationARNs), Tags: present(s.Tags),
		RoleARN: optional(s.RoleARN), RollbackConfiguration: &s.RollbackConfiguration,
		TimeoutInMinutes: s.TimeoutInMinutes, DeletionMode: s.DeletionMode, DeploymentConfig: s.Options.DeploymentConfig,
		// A nested stack never rolls back by itself: its parent decides.
		DisableRollback: aws.Bool(s.Options.DisableRollback || s.Parent != nil),
		Outputs:         optionalList(paging.Convert(s.Outputs, describeOutput)),
	}
	if s.Definition != nil {
		out.Parameters = optionalList(s.Definition.Parameters)
	}
	if s.ChangeSet != nil {
		out.ChangeSetId = &s.ChangeSet.ID
	}
	if s.Options.RetainExceptOnCreate {
		out.RetainExceptOnCreate = aws.Bool(true)
	}
	if s.Status() != types.StackStatusDeleteComplete {
		out.EnableTerminationProtection = aws.Bool(s.Protected())
	}
	return out
}

func describeOutput(o definition.Output) types.Output {
	return types.Output{
		OutputKey: &o.Key, OutputValue: &o.Value, Description: optional(o.Description), ExportName: optional(o.ExportName),
	}
}

func (a *API) listExports(in *cfn.ListExportsInput) (*cfn.ListExportsOutput, error) {
	exports, next, err := page(a, listing{token: in.NextToken}, a.engine.Exports(), func(e engine.Export) string { return e.Name })
	return &cfn.ListExportsOutput{NextToken: next, Exports: paging.Convert(exports, func(e engine.Export) types.Export {
		return types.Export{Name: &e.Name, Value: &e.Value, ExportingStackId: &e.Stack.ID}
	})}, err
}

func (a *API) listImports(in *cfn.ListImportsInput) (*cfn.ListImportsOutput, error) {
	importers := a.engine.Importers(*in.ExportName)
	if len(importers) == 0 {
		return nil, apierr.Validation("Export '%s' is not imported by any stack.", *in.ExportName)
	}
	names, next, err := page(a, listing{token: in.NextToken}, importers, func(name string) string { return name })
	return &cfn.ListImportsOutput{Imports: names, NextToken: next}, err
}

func (*API) describeAccountLimits(*cfn.DescribeAccountLimitsInput) (*cfn.DescribeAccountLimitsOutput, error) {
	const maxOutputs = 200
	return &cfn.DescribeAccountLimitsOutput{AccountLimits: []types.AccountLimit{
		{Name: aws.String("StackLimit"), Value: aws.Int32(engine.MaxStacks)},
		{Name: aws.String("StackOutputsLimit"), Value: aws.Int32(maxOutputs)},
		{Name: aws.String("ConcurrentResourcesLimit"), Value: aws.Int32(engine.MaxNestedResources)},
	}}, nil
}
