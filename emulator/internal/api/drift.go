package api

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

func (a *API) detectStackDrift(in *cfn.DetectStackDriftInput) (*cfn.DetectStackDriftOutput, error) {
	s, err := a.stack(in.StackName, missingBracketed)
	if err != nil {
		return nil, err
	}
	d, err := a.engine.StartDetection(s, in.LogicalResourceIds)
	if err != nil {
		return nil, err
	}
	return &cfn.DetectStackDriftOutput{StackDriftDetectionId: &d.ID}, nil
}

func (a *API) describeStackDriftDetectionStatus(in *cfn.DescribeStackDriftDetectionStatusInput) (*cfn.DescribeStackDriftDetectionStatusOutput, error) {
	d := a.engine.Detection(*in.StackDriftDetectionId)
	if d == nil {
		return nil, apierr.Validation("Drift detection [%s] does not exist", *in.StackDriftDetectionId)
	}
	out := &cfn.DescribeStackDriftDetectionStatusOutput{StackDriftDetectionId: &d.ID, StackId: &d.StackID, Timestamp: &d.Started, DetectionStatus: d.Progress}
	if d.Progress != types.StackDriftDetectionStatusDetectionInProgress {
		out.StackDriftStatus, out.DriftedStackResourceCount = d.Status, aws.Int32(int32(d.Drifted))
		out.DetectionStatusReason = detectionFailure(d.Failed)
	}
	return out, nil
}

// detectionFailure is JSON, as in aws-cloudformation/cloudformation-coverage-roadmap#801.
func detectionFailure(failed []*engine.ResourceDrift) *string {
	if failed == nil {
		return nil
	}
	type failure struct{ Resource, FailureReason string }
	ids := paging.Convert(failed, func(found *engine.ResourceDrift) string { return found.LogicalID })
	text, _ := json.Marshal(struct { // It holds nothing but strings.
		Summary  string
		Failures []failure
	}{
		"Failed to detect drift on resources [" + strings.Join(ids, ",") + "]",
		paging.Convert(failed, func(found *engine.ResourceDrift) failure { return failure{found.LogicalID, found.Reason} }),
	})
	return new(string(text))
}

func (a *API) detectStackResourceDrift(in *cfn.DetectStackResourceDriftInput) (*cfn.DetectStackResourceDriftOutput, error) {
	s, err := a.stack(in.StackName, missingBracketed)
	if err != nil {
		return nil, err
	}
	res := s.Resources[*in.LogicalResourceId]
	if res == nil {
		return nil, apierr.Validation("Resource %s does not exist for stack %s", *in.LogicalResourceId, *in.StackName)
	}
	found, err := a.engine.DetectResourceDrift(s, res)
	if err != nil {
		return nil, err
	}
	return &cfn.DetectStackResourceDriftOutput{StackResourceDrift: new(describeDrift(s, found))}, nil
}

func (a *API) describeStackResourceDrifts(in *cfn.DescribeStackResourceDriftsInput) (*cfn.DescribeStackResourceDriftsOutput, error) {
	s, err := a.stack(in.StackName, missingBracketed)
	if err != nil {
		return nil, err
	}
	var all []*engine.ResourceDrift
	for _, res := range s.SortedResources() {
		filters := in.StackResourceDriftStatusFilters
		if found := s.DriftOf(res); found != nil && (len(filters) == 0 || slices.Contains(filters, found.Status)) {
			all = append(all, found)
		}
	}
	shown, next, err := page(a, listing{in.NextToken, in.MaxResults}, all, func(found *engine.ResourceDrift) string { return found.LogicalID })
	return &cfn.DescribeStackResourceDriftsOutput{
		NextToken:           next,
		StackResourceDrifts: paging.Convert(shown, func(found *engine.ResourceDrift) types.StackResourceDrift { return describeDrift(s, found) }),
	}, err
}

func describeDrift(s *engine.Stack, found *engine.ResourceDrift) types.StackResourceDrift {
	out := types.StackResourceDrift{
		StackId: &s.ID, LogicalResourceId: &found.LogicalID, PhysicalResourceId: &found.PhysicalID, ResourceType: &found.Type,
		StackResourceDriftStatus: found.Status, DriftStatusReason: optional(found.Reason), Timestamp: &found.Checked,
		ExpectedProperties: documentText(found.Expected), ActualProperties: documentText(found.Actual),
	}
	if found.Expected != nil {
		out.PropertyDifferences = present(found.Differences)
	}
	return out
}

func stackDrift(s *engine.Stack) types.StackDriftInformation {
	return types.StackDriftInformation{StackDriftStatus: s.Drift.Status(), LastCheckTimestamp: optionalTime(s.Drift.Checked)}
}

func resourceDrift(s *engine.Stack, res *engine.Resource) types.StackResourceDriftInformation {
	if found := s.DriftOf(res); found != nil {
		return types.StackResourceDriftInformation{StackResourceDriftStatus: found.Status, LastCheckTimestamp: &found.Checked}
	}
	return types.StackResourceDriftInformation{StackResourceDriftStatus: types.StackResourceDriftStatusNotChecked}
}
