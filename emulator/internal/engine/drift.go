package engine

import (
	"errors"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/drift"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// Drift is what the latest checks of a stack's resources found.
type Drift struct {
	// Checked is zero until the stack, or one of its resources, has been checked.
	Checked time.Time

	status    types.StackDriftStatus
	resources map[string]*ResourceDrift
	detecting bool
	// deleted are the resources that were deleted behind the stack's back and that the present update
	// makes again, as a rollback must restore them.
	deleted []Resource
}

// Status is the stack's drift status.
func (d *Drift) Status() types.StackDriftStatus {
	if d.Checked.IsZero() {
		return types.StackDriftStatusNotChecked
	}
	return d.status
}

// ResourceDrift is what one check of one resource found.
type ResourceDrift struct {
	drift.Comparison
	LogicalID, PhysicalID, Type string
	Status                      types.StackResourceDriftStatus
	// Reason says why the status is UNKNOWN.
	Reason  string
	Checked time.Time
}

// DriftReport is what one check of a stack found.
type DriftReport struct {
	Status types.StackDriftStatus
	// Drifted counts the resources that were modified or deleted.
	Drifted int
	// Failed are the resources that could not be read.
	Failed []*ResourceDrift
}

func (r *DriftReport) add(found *ResourceDrift) {
	switch found.Status {
	case types.StackResourceDriftStatusModified, types.StackResourceDriftStatusDeleted:
		r.Status, r.Drifted = types.StackDriftStatusDrifted, r.Drifted+1
	case types.StackResourceDriftStatusUnknown:
		if r.Failed = append(r.Failed, found); r.Drifted == 0 {
			r.Status = types.StackDriftStatusUnknown
		}
	}
}

// DriftOf returns the latest check of a resource, or nil. A check of what the resource has since
// replaced does not count, nor does one from before a rollback skipped it.
func (s *Stack) DriftOf(res *Resource) *ResourceDrift {
	found := s.Drift.resources[res.LogicalID]
	if found == nil || found.PhysicalID != res.PhysicalID || found.Type != res.Type ||
		res.Reason == skippedInRollback && res.Updated.After(found.Checked) {
		return nil
	}
	return found
}

// DetectDrift checks every resource of a stack at once, and keeps what it finds. It refuses a stack
// whose status does not allow that.
func (e *Engine) DetectDrift(s *Stack) (DriftReport, error) {
	if err := s.checkDetectable(); err != nil {
		return DriftReport{}, err
	}
	return e.detectDrift(s, s.resourceIDs()), nil
}

// DetectResourceDrift is DetectDrift for one resource.
func (e *Engine) DetectResourceDrift(s *Stack, res *Resource) (*ResourceDrift, error) {
	if err := s.checkDetectable(); err != nil {
		return nil, err
	}
	if e.readableSchema(s, res) == nil {
		return nil, apierr.Validation("Drift detection is not supported for ResourceType [%s]", res.Type)
	}
	e.detectDrift(s, []string{res.LogicalID})
	return s.Drift.resources[res.LogicalID], nil
}

func (s *Stack) checkDetectable() error {
	if !s.isStable() && !s.is(updateRollbackFailed) {
		return apierr.Validation("Drift detection is not supported for stack [%s] in its current status of [%s]", s.ID, s.status)
	}
	return nil
}

func (e *Engine) detectDrift(s *Stack, logicalIDs []string) DriftReport {
	report, attached := DriftReport{Status: types.StackDriftStatusInSync}, s.attachments()
	kept := make(map[string]*ResourceDrift, len(s.Resources))
	for id, res := range s.Resources {
		if earlier := s.DriftOf(res); earlier != nil {
			kept[id] = earlier
		}
	}
	for _, id := range logicalIDs {
		if found, _ := e.checkDrift(s, s.Resources[id], attached); found != nil {
			kept[id] = found
			report.add(found)
		}
	}
	whole := DriftReport{Status: types.StackDriftStatusInSync}
	for _, found := range kept {
		whole.add(found)
	}
	s.Drift.resources, s.Drift.status, s.Drift.Checked = kept, whole.Status, e.scheduler.Now()
	return report
}

func (s *Stack) attachments() drift.Attachments {
	attached := drift.Attachments{}
	for _, res := range s.Resources {
		attached.Add(res.Type, res.PhysicalID, res.Resolved.Properties)
	}
	return attached
}

// readableSchema returns nil for a resource that cannot be checked. A nested stack is checked only by itself.
func (e *Engine) readableSchema(s *Stack, res *Resource) *schema.Type {
	if res == nil || res.PhysicalID == "" || res.gone() || res.Type == stackType || s.Definition.StandIns {
		return nil
	}
	if t, known := e.dispatcher.Schema(res.Type); known && t.Readable() {
		return t
	}
	return nil
}

// checkDrift returns nil for a resource that cannot be checked. It also returns the actual properties.
func (e *Engine) checkDrift(s *Stack, res *Resource, attached drift.Attachments) (found *ResourceDrift, actual map[string]any) {
	t := e.readableSchema(s, res)
	if t == nil {
		return nil, nil
	}
	found = &ResourceDrift{LogicalID: res.LogicalID, PhysicalID: res.PhysicalID, Type: res.Type, Checked: e.scheduler.Now()}
	switch live, err := e.inspect(s, res); {
	case provider.IsNotFound(err):
		found.Status = types.StackResourceDriftStatusDeleted
	case err != nil:
		found.Status, found.Reason = types.StackResourceDriftStatusUnknown, res.Resolved.Redact(err.Error())
	default:
		actual = attached.Without(res.Type, res.PhysicalID, res.Resolved.Properties, live.Properties)
		found.Comparison = drift.Compare(t, drift.Expected{Properties: res.Resolved.Properties, Shown: res.Resolved.Shown, StackTags: res.tags}, actual)
		if found.Status = types.StackResourceDriftStatusInSync; found.Differences != nil {
			found.Status = types.StackResourceDriftStatusModified
		}
	}
	return found, actual
}

// inspect reads all of a resource. A fault on reading that names no attribute makes it fail.
func (e *Engine) inspect(s *Stack, res *Resource) (live provider.Resource, err error) {
	defer recoverInto(&err)
	if hit, struck := e.strike(s, res.LogicalID, fault.Work{Type: res.Type, Action: fault.Read, When: fault.Call}); struck {
		if hit.Message == "" {
			return live, errors.New("Internal Failure")
		}
		return live, errors.New(hit.Message)
	}
	request := s.request(res, res.Resolved, res.tags)
	request.Whole = true
	return e.dispatcher.Read(request)
}
