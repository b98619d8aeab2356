package api

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"
	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
)

func (a *API) describeChangeSet(in *cfn.DescribeChangeSetInput) (*cfn.DescribeChangeSetOutput, error) {
	c, err := a.changeSet(in.ChangeSetName, in.StackName)
	if err != nil {
		return nil, err
	}
	summary := summariseChangeSet(c)
	out := &cfn.DescribeChangeSetOutput{
		ChangeSetId: summary.ChangeSetId, ChangeSetName: summary.ChangeSetName, Description: summary.Description,
		StackId: summary.StackId, StackName: summary.StackName, CreationTime: summary.CreationTime,
		Status: summary.Status, StatusReason: summary.StatusReason, ExecutionStatus: summary.ExecutionStatus,
		IncludeNestedStacks: summary.IncludeNestedStacks, ImportExistingResources: summary.ImportExistingResources,
		ParentChangeSetId: summary.ParentChangeSetId, RootChangeSetId: summary.RootChangeSetId,
		Capabilities: present(c.Acknowledged), NotificationARNs: present(c.NotificationARNs),
		Parameters: optionalList(c.Definition.Parameters), Tags: optionalList(c.Tags),
		RollbackConfiguration: &c.RollbackConfiguration, OnStackFailure: c.OnStackFailure,
		DeploymentConfig: c.DeploymentConfig, DeploymentMode: c.Root().DeploymentMode, Changes: []types.Change{},
	}
	if c.Actual != nil && out.Status != types.ChangeSetStatusCreateInProgress {
		out.StackDriftStatus = c.Actual.Status
	}
	if out.Status != types.ChangeSetStatusCreateComplete {
		return out, nil
	}
	withValues := aws.ToBool(in.IncludePropertyValues)
	if withValues {
		out.StatusReason = cmp.Or(optional(c.Plan.Warning()), out.StatusReason)
	}
	out.Changes, out.NextToken, err = a.pageOfChanges(c, withValues, in.NextToken)
	return out, err
}

func (a *API) pageOfChanges(c *engine.ChangeSet, withValues bool, token *string) ([]types.Change, *string, error) {
	changes := describeChanges(c, withValues)
	for _, change := range changes {
		if child := c.Children[aws.ToString(change.ResourceChange.LogicalResourceId)]; child != nil {
			change.ResourceChange.ChangeSetId = &child.ID
		}
	}
	return pageByPosition(a, listing{token: token}, changes)
}

// describeChangeSetHooks lists none, since no hook can be activated.
func (a *API) describeChangeSetHooks(in *cfn.DescribeChangeSetHooksInput) (*cfn.DescribeChangeSetHooksOutput, error) {
	c, err := a.changeSet(in.ChangeSetName, in.StackName)
	if err != nil {
		return nil, err
	}
	return &cfn.DescribeChangeSetHooksOutput{
		ChangeSetId: &c.ID, ChangeSetName: &c.Name, StackId: &c.Stack.ID, StackName: &c.Stack.Name,
		Status: types.ChangeSetHooksStatusUnavailable, Hooks: []types.ChangeSetHook{},
	}, nil
}

func (a *API) listChangeSets(in *cfn.ListChangeSetsInput) (*cfn.ListChangeSetsOutput, error) {
	s, err := a.stack(in.StackName, missingBracketed)
	if err != nil {
		return nil, err
	}
	sets, next, err := pageByPosition(a, listing{token: in.NextToken}, s.ChangeSets())
	return &cfn.ListChangeSetsOutput{Summaries: paging.Convert(sets, summariseChangeSet), NextToken: next}, err
}

func summariseChangeSet(c *engine.ChangeSet) types.ChangeSetSummary {
	status, reason := c.Status()
	summary := types.ChangeSetSummary{
		ChangeSetId: &c.ID, ChangeSetName: &c.Name, Description: optional(c.Description),
		StackId: &c.Stack.ID, StackName: &c.Stack.Name, CreationTime: &c.Operation.Start,
		Status: status, StatusReason: optional(reason), ExecutionStatus: c.ExecutionStatus(),
		IncludeNestedStacks: &c.IncludeNestedStacks, ImportExistingResources: c.ImportExisting,
	}
	if c.Parent != nil {
		summary.ParentChangeSetId, summary.RootChangeSetId = &c.Parent.ID, &c.Root().ID
	}
	return summary
}
