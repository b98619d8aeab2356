package engine

import (
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
)

// job is a run's work on one resource.
//
// A job takes two steps. It announces itself; one step later it calls the provider, or fails; one
// step after that it completes, unless something failed meanwhile. Failures and completions thus
// never fall on the same step, and the order of tasks within a step cannot change an outcome.
type job struct {
	*run
	task     *sim.Task
	resource *Resource
	// step is what the job runs forwards. want is its values, unless unresolved says why it has none.
	step       *plan.Step
	want       definition.Resolved
	unresolved error
	// shown is what the job's events give as the resource's properties.
	shown map[string]any
	// cleaningUp gives the events the other form of id.
	cleaningUp bool
}

// errCancelled ends a job whose run was stopped. The job words it for a create or an update.
var errCancelled = errors.New("cancelled")

func (r *run) newJob(t *sim.Task, res *Resource) *job {
	return &job{run: r, task: t, resource: res, shown: res.Resolved.Shown}
}

// recoverInto turns a panic into a failure that rolls back like any other, so that a bug in the
// evaluator cannot leave a stack half-changed.
func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("Internal Failure (a bug in the emulator: %v)", cause)
	}
}

// explain words a failure for its event.
func (j *job) explain(err error) string {
	return j.resource.Resolved.Redact(j.want.Redact(err.Error()))
}

// conclude ends a create or an update, and reports whether it succeeded.
func (j *job) conclude(creating bool, err error) bool {
	complete, failed, failures := types.ResourceStatusUpdateComplete, types.ResourceStatusUpdateFailed, &j.failures.update
	cancelled := "Resource update cancelled"
	if creating {
		complete, failed, failures = types.ResourceStatusCreateComplete, types.ResourceStatusCreateFailed, &j.failures.create
		cancelled = "Resource creation cancelled"
	}
	if err == nil && !j.stopped {
		j.report(complete, "")
		return true
	}
	*failures = append(*failures, j.resource.LogicalID)
	if err == nil || errors.Is(err, errCancelled) {
		j.report(failed, cancelled)
		return false
	}
	j.fail(failed, err)
	return false
}

// fail reports the job's own failure, and stops the run unless that goes on regardless.
func (j *job) fail(status types.ResourceStatus, err error) {
	j.report(status, j.explain(err))
	j.failedItself = true
	if (j.undoing || !j.options.preserves()) && !j.stopped {
		j.stop()
	}
	j.task.Step()
}
