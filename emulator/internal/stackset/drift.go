package stackset

import (
	"errors"
	"time"

	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
)

// Drift is what one operation found in one instance's stack.
type Drift struct {
	Status  types.StackDriftStatus
	Checked time.Time
	StackID string
	// Resources are those that could be checked, by logical id.
	Resources []*engine.ResourceDrift
}

// DetectDrift checks the stack of every instance.
func (s *Service) DetectDrift(in *cfn.DetectStackSetDriftInput, token engine.Token) (*Operation, error) {
	set, err := s.active(*in.StackSetName)
	if err != nil {
		return nil, err
	}
	return s.submit(set, &Operation{
		Action: types.StackSetOperationActionDetectDrift, token: token, wholeSet: true, work: s.detectWork,
		begin: func(op *Operation) {
			for _, instance := range set.Instances() {
				op.places = append(op.places, instance.Place)
			}
			op.addResults(set.existing)
		},
	}, in.OperationPreferences)
}

func (s *Service) detectWork(t *sim.Task, op *Operation, result *Result) outcome {
	found, err := Drift{StackID: result.instance.StackID}, errors.New("The stack instance has no stack")
	if result.instance.owned {
		err = s.workIn(op, result, func(there *Service) error { return there.detect(&found) })
	}
	if err != nil {
		found.Status = types.StackDriftStatusUnknown
	}
	found.Checked = t.Now()
	result.Drift, result.instance.Drift = &found, &found
	return outcomeOf(err, types.StackInstanceDetailedStatusFailed)
}

// detect fills in what has become of one of this region's stacks.
func (s *Service) detect(found *Drift) error {
	if _, err := s.existingStack(found.StackID); err != nil {
		return err
	}
	stack := s.Engine.Stack(found.StackID)
	report, err := s.Engine.DetectDrift(stack)
	if err != nil {
		return err
	}
	found.Status = report.Status
	for _, res := range stack.SortedResources() {
		if checked := stack.DriftOf(res); checked != nil {
			found.Resources = append(found.Resources, checked)
		}
	}
	if report.Status == types.StackDriftStatusUnknown {
		return errors.New(report.Failed[0].Reason)
	}
	return nil
}

// DriftDetails sums up a detection as far as it has got. For nil, it says that nothing was checked.
func (op *Operation) DriftDetails() *types.StackSetDriftDetectionDetails {
	details := &types.StackSetDriftDetectionDetails{
		DriftStatus: types.StackSetDriftStatusNotChecked, TotalStackInstancesCount: new(int32), DriftedStackInstancesCount: new(int32),
		InSyncStackInstancesCount: new(int32), InProgressStackInstancesCount: new(int32), FailedStackInstancesCount: new(int32),
	}
	if op == nil {
		return details
	}
	for _, result := range op.Results {
		*details.TotalStackInstancesCount++
		switch {
		case result.Drift == nil && op.Ended.IsZero():
			*details.InProgressStackInstancesCount++
		case result.Drift == nil: // it was cancelled
		case result.Drift.Status == types.StackDriftStatusDrifted:
			*details.DriftedStackInstancesCount++
		case result.Drift.Status == types.StackDriftStatusInSync:
			*details.InSyncStackInstancesCount++
		default:
			*details.FailedStackInstancesCount++
		}
		if result.Drift != nil {
			details.LastDriftCheckTimestamp = &result.Drift.Checked
		}
	}
	if *details.DriftedStackInstancesCount > 0 {
		details.DriftStatus = types.StackSetDriftStatusDrifted
	} else if *details.InSyncStackInstancesCount > 0 {
		details.DriftStatus = types.StackSetDriftStatusInSync
	}
	details.DriftDetectionStatus = op.detectionStatus()
	return details
}

func (op *Operation) detectionStatus() types.StackSetDriftDetectionStatus {
	switch {
	case op.Ended.IsZero():
		return types.StackSetDriftDetectionStatusInProgress
	case op.Status == types.StackSetOperationStatusStopped:
		return types.StackSetDriftDetectionStatusStopped
	case op.Status == types.StackSetOperationStatusFailed:
		return types.StackSetDriftDetectionStatusFailed
	case op.Failed > 0:
		return types.StackSetDriftDetectionStatusPartialSuccess
	}
	return types.StackSetDriftDetectionStatusCompleted
}
