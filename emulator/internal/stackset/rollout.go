package stackset

import (
	"cmp"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

func checkPreferences(p types.StackSetOperationPreferences) error {
	switch {
	case p.FailureToleranceCount != nil && p.FailureTolerancePercentage != nil:
		return apierr.Validation("Exactly one of FailureToleranceCount or FailureTolerancePercentage must be specified")
	case p.MaxConcurrentCount != nil && p.MaxConcurrentPercentage != nil:
		return apierr.Validation("Exactly one of MaxConcurrentCount or MaxConcurrentPercentage must be specified")
	}
	return nil
}

// outcome is how the work on one instance ended.
type outcome struct {
	detail types.StackInstanceDetailedStatus
	reason string
	// lacking is set if the work needed something that the emulator lacks.
	lacking error
}

func succeeded(reason string) outcome {
	return outcome{detail: types.StackInstanceDetailedStatusSucceeded, reason: reason}
}

// outcomeOf is success, unless there is an error, which gives the instance the status failure.
func outcomeOf(err error, failure types.StackInstanceDetailedStatus) outcome {
	switch {
	case apierr.IsNotImplemented(err):
		return outcome{failure, err.Error(), err}
	case err != nil:
		return outcome{detail: failure, reason: err.Error()}
	}
	return succeeded("")
}

// rollOut works through an operation's regions, one after another or all at once.
func (s *Service) rollOut(t *sim.Task, op *Operation) {
	t.Step()
	regions := op.byRegion()
	if op.Preferences.RegionConcurrencyType != types.RegionConcurrencyTypeParallel {
		for _, results := range regions {
			s.rollOutIn(t, op, results)
		}
		return
	}
	var ended sim.Signal
	left := len(regions)
	for _, results := range regions {
		s.Scheduler.Go(func(t *sim.Task) {
			s.rollOutIn(t, op, results)
			left--
			ended.Raise()
		})
	}
	t.Await(&ended, func() bool { return left == 0 })
}

// byRegion groups the results: first the regions of RegionOrder, then the others as they come.
func (op *Operation) byRegion() (groups [][]*Result) {
	order, inRegion := slices.Clone(op.Preferences.RegionOrder), map[string][]*Result{}
	for _, result := range op.Results {
		if inRegion[result.Region] == nil {
			order = append(order, result.Region)
		}
		inRegion[result.Region] = append(inRegion[result.Region], result)
	}
	for _, region := range distinct(order) {
		if inRegion[region] != nil {
			groups = append(groups, inRegion[region])
		}
	}
	return groups
}

// rollOutIn works through the accounts of one region, so many at a time, until too many have failed.
func (s *Service) rollOutIn(t *sim.Task, op *Operation, results []*Result) {
	p := op.Preferences
	tolerated := countOrShare(p.FailureToleranceCount, p.FailureTolerancePercentage, len(results))
	atOnce := max(1, countOrShare(p.MaxConcurrentCount, p.MaxConcurrentPercentage, len(results)))
	var ended sim.Signal
	running, failed := 0, 0
	hasRoom := func() bool {
		// In the strict mode, even if all that runs were to fail, only one failure would be too many.
		return running < atOnce && (p.ConcurrencyMode == types.ConcurrencyModeSoftFailureTolerance || running+failed <= tolerated)
	}
	for _, result := range results {
		if t.Await(&ended, func() bool { return op.halted() || hasRoom() }); op.halted() {
			break
		}
		running++
		result.Status = types.StackSetOperationResultStatusRunning
		op.mark(result.instance, types.StackInstanceDetailedStatusRunning, "")
		s.Scheduler.Go(func(t *sim.Task) {
			t.Step() // so that all which may begin together has begun before any of it fails
			if !op.record(result, op.work(t, op, result)) {
				failed++
				op.toleranceExceeded = op.toleranceExceeded || failed > tolerated || op.Lacking != nil
			}
			running--
			ended.Raise()
		})
	}
	t.Await(&ended, func() bool { return running == 0 })
}

// countOrShare rounds a share down, as AWS does.
func countOrShare(count, percentage *int32, of int) int {
	return cmp.Or(int(aws.ToInt32(count)), int(aws.ToInt32(percentage))*of/100)
}

func (op *Operation) halted() bool {
	return op.toleranceExceeded || op.Status != types.StackSetOperationStatusRunning
}

// record notes how the work on an instance ended, and reports whether it succeeded.
func (op *Operation) record(result *Result, end outcome) bool {
	op.mark(result.instance, end.detail, end.reason)
	result.Status, result.Reason = types.StackSetOperationResultStatusSucceeded, end.reason
	if end.detail == types.StackInstanceDetailedStatusSucceeded {
		return true
	}
	result.Status = types.StackSetOperationResultStatusFailed
	op.Failed, op.Lacking = op.Failed+1, cmp.Or(op.Lacking, end.lacking)
	return false
}
