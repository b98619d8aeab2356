package api

import (
	"cmp"
	"math"
	"slices"

	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/emulator/internal/stackset"
)

func setStatus(set *stackset.Set) types.StackSetStatus {
	if set.Deleted {
		return types.StackSetStatusDeleted
	}
	return types.StackSetStatusActive
}

func (a *API) describeStackSet(in *cfn.DescribeStackSetInput) (*cfn.DescribeStackSetOutput, error) {
	set, err := a.stackSet(in.StackSetName, in.CallAs)
	if err != nil {
		return nil, err
	}
	regions := paging.Convert(set.Instances(), func(instance *stackset.Instance) string { return instance.Region })
	slices.Sort(regions)
	return &cfn.DescribeStackSetOutput{StackSet: &types.StackSet{
		StackSetName: &set.Name, StackSetId: &set.ID, StackSetARN: &set.ARN, Description: optional(set.Description),
		Status: setStatus(set), TemplateBody: &set.Body, Parameters: set.Parameters(),
		Capabilities: present(set.Capabilities), Tags: present(set.Tags),
		AdministrationRoleARN: &set.AdministrationRole, ExecutionRoleName: &set.ExecutionRole,
		PermissionModel: types.PermissionModelsSelfManaged, OrganizationalUnitIds: []string{},
		ManagedExecution: &types.ManagedExecution{Active: &set.Managed}, Regions: present(slices.Compact(regions)),
		StackSetDriftDetectionDetails: set.LastDetection.DriftDetails(),
	}}, nil
}

func (a *API) listStackSets(in *cfn.ListStackSetsInput) (*cfn.ListStackSetsOutput, error) {
	if err := checkCaller(in.CallAs); err != nil {
		return nil, err
	}
	key := func(set *stackset.Set) string { return sortable(set.Serial) }
	summaries, next, err := pageOf(a, listing{in.NextToken, in.MaxResults}, a.sets.Sets(), key, func(set *stackset.Set) (types.StackSetSummary, bool) {
		drift := set.LastDetection.DriftDetails()
		return types.StackSetSummary{
			StackSetName: &set.Name, StackSetId: &set.ID, Description: optional(set.Description), Status: setStatus(set),
			PermissionModel: types.PermissionModelsSelfManaged, ManagedExecution: &types.ManagedExecution{Active: &set.Managed},
			DriftStatus: types.StackDriftStatus(drift.DriftStatus), LastDriftCheckTimestamp: drift.LastDriftCheckTimestamp,
		}, in.Status == "" || in.Status == setStatus(set)
	})
	return &cfn.ListStackSetsOutput{Summaries: summaries, NextToken: next}, err
}

func summariseInstance(set *stackset.Set, instance *stackset.Instance) types.StackInstanceSummary {
	drift := cmp.Or(instance.Drift, &stackset.Drift{Status: types.StackDriftStatusNotChecked})
	return types.StackInstanceSummary{
		StackSetId: &set.ID, Account: &instance.Account, Region: &instance.Region, StackId: optional(instance.StackID),
		Status: instance.Status, StatusReason: optional(instance.Reason), LastOperationId: &instance.LastOperation,
		StackInstanceStatus:  &types.StackInstanceComprehensiveStatus{DetailedStatus: instance.Detail},
		OrganizationalUnitId: new(""), DriftStatus: drift.Status, LastDriftCheckTimestamp: optionalTime(drift.Checked),
	}
}

func (a *API) describeStackInstance(in *cfn.DescribeStackInstanceInput) (*cfn.DescribeStackInstanceOutput, error) {
	set, err := a.stackSet(in.StackSetName, in.CallAs)
	if err != nil {
		return nil, err
	}
	instance, err := set.Instance(stackset.Place{Account: *in.StackInstanceAccount, Region: *in.StackInstanceRegion})
	if err != nil {
		return nil, err
	}
	s := summariseInstance(set, instance)
	return &cfn.DescribeStackInstanceOutput{StackInstance: &types.StackInstance{
		StackSetId: s.StackSetId, Account: s.Account, Region: s.Region, StackId: s.StackId, ParameterOverrides: set.Overrides(instance),
		Status: s.Status, StatusReason: s.StatusReason, StackInstanceStatus: s.StackInstanceStatus, LastOperationId: s.LastOperationId,
		OrganizationalUnitId: s.OrganizationalUnitId, DriftStatus: s.DriftStatus, LastDriftCheckTimestamp: s.LastDriftCheckTimestamp,
	}}, nil
}

// passes reports whether a value gets through a filter, which may be absent.
func passes(filter *string, value string) bool { return filter == nil || *filter == value }

func instancePasses(in *cfn.ListStackInstancesInput, s types.StackInstanceSummary) bool {
	filtered := map[types.StackInstanceFilterName]string{
		types.StackInstanceFilterNameDetailedStatus:  string(s.StackInstanceStatus.DetailedStatus),
		types.StackInstanceFilterNameLastOperationId: *s.LastOperationId,
		types.StackInstanceFilterNameDriftStatus:     string(s.DriftStatus),
	}
	return passes(in.StackInstanceAccount, *s.Account) && passes(in.StackInstanceRegion, *s.Region) &&
		!slices.ContainsFunc(in.Filters, func(f types.StackInstanceFilter) bool { return !passes(f.Values, filtered[f.Name]) })
}

func (a *API) listStackInstances(in *cfn.ListStackInstancesInput) (*cfn.ListStackInstancesOutput, error) {
	set, err := a.stackSet(in.StackSetName, in.CallAs)
	if err != nil {
		return nil, err
	}
	summaries, next, err := pageOf(a, listing{in.NextToken, in.MaxResults}, set.Instances(), (*stackset.Instance).Key,
		func(instance *stackset.Instance) (types.StackInstanceSummary, bool) {
			summary := summariseInstance(set, instance)
			return summary, instancePasses(in, summary)
		})
	return &cfn.ListStackInstancesOutput{Summaries: summaries, NextToken: next}, err
}

func (a *API) setOperation(nameOrID, operationID *string, as types.CallAs) (*stackset.Set, *stackset.Operation, error) {
	set, err := a.stackSet(nameOrID, as)
	if err != nil {
		return nil, nil, err
	}
	found, err := set.Operation(*operationID)
	return set, found, err
}

func summariseOperation(o *stackset.Operation) types.StackSetOperationSummary {
	preferences := o.Preferences
	preferences.RegionOrder = present(preferences.RegionOrder)
	return types.StackSetOperationSummary{
		OperationId: &o.ID, Action: o.Action, Status: o.Status, CreationTimestamp: &o.Created, EndTimestamp: optionalTime(o.Ended),
		OperationPreferences: &preferences, StatusDetails: &types.StackSetOperationStatusDetails{FailedStackInstancesCount: new(int32(o.Failed))},
	}
}

func (a *API) describeStackSetOperation(in *cfn.DescribeStackSetOperationInput) (*cfn.DescribeStackSetOperationOutput, error) {
	set, o, err := a.setOperation(in.StackSetName, in.OperationId, in.CallAs)
	if err != nil {
		return nil, err
	}
	if o.Lacking != nil && !o.Ended.IsZero() {
		return nil, o.Lacking
	}
	s := summariseOperation(o)
	administration, execution := o.Roles()
	var drift *types.StackSetDriftDetectionDetails
	if o.Action == types.StackSetOperationActionDetectDrift {
		drift = o.DriftDetails()
	}
	return &cfn.DescribeStackSetOperationOutput{StackSetOperation: &types.StackSetOperation{
		OperationId: s.OperationId, StackSetId: &set.ID, Action: s.Action, Status: s.Status, StatusDetails: s.StatusDetails,
		CreationTimestamp: s.CreationTimestamp, EndTimestamp: s.EndTimestamp, OperationPreferences: s.OperationPreferences,
		RetainStacks: o.RetainStacks, AdministrationRoleARN: &administration, ExecutionRoleName: &execution, StackSetDriftDetectionDetails: drift,
	}}, nil
}

func (a *API) listStackSetOperations(in *cfn.ListStackSetOperationsInput) (*cfn.ListStackSetOperationsOutput, error) {
	set, err := a.stackSet(in.StackSetName, in.CallAs)
	if err != nil {
		return nil, err
	}
	newestFirst := slices.Clone(set.Operations())
	slices.Reverse(newestFirst)
	summaries, next, err := pageOf(a, listing{in.NextToken, in.MaxResults}, newestFirst,
		func(o *stackset.Operation) string { return sortable(math.MaxInt - o.Serial) },
		func(o *stackset.Operation) (types.StackSetOperationSummary, bool) { return summariseOperation(o), true })
	return &cfn.ListStackSetOperationsOutput{Summaries: summaries, NextToken: next}, err
}

func (a *API) listStackSetOperationResults(in *cfn.ListStackSetOperationResultsInput) (*cfn.ListStackSetOperationResultsOutput, error) {
	_, o, err := a.setOperation(in.StackSetName, in.OperationId, in.CallAs)
	if err != nil {
		return nil, err
	}
	summaries, next, err := pageOf(a, listing{in.NextToken, in.MaxResults}, o.Results,
		func(r *stackset.Result) string { return sortable(r.Serial) },
		func(r *stackset.Result) (types.StackSetOperationResultSummary, bool) {
			return types.StackSetOperationResultSummary{
				Account: &r.Account, Region: &r.Region, Status: r.Status, StatusReason: optional(r.Reason),
				AccountGateResult: r.Gate, OrganizationalUnitId: new(""),
			}, !slices.ContainsFunc(in.Filters, func(f types.OperationResultFilter) bool { return !passes(f.Values, string(r.Status)) })
		})
	return &cfn.ListStackSetOperationResultsOutput{Summaries: summaries, NextToken: next}, err
}
