package cloudcontrol

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudcontrol/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/hook"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// maxCallbacks is how often a handler may answer "in progress" before it has timed out.
const maxCallbacks = 1000

var errCancelled = errors.New("cancelled")

// submit starts a request, unless its client token shows that it repeats one. prepare checks it, and changes nothing.
func (a *API) submit(operation types.Operation, clientToken *string, input any, prepare func() (work, error)) (*types.ProgressEvent, error) {
	text, _ := json.Marshal(input) // It holds nothing but strings.
	r := &request{clientToken: aws.ToString(clientToken), digest: sha256.Sum256(append(text, operation...)), started: a.Scheduler.Now()}
	if earlier := a.requests.withClientToken(r.clientToken, r.started); earlier != nil {
		if earlier.digest != r.digest {
			return nil, apierr.New("ClientTokenConflictException", "ClientToken %s has already been used in another request", r.clientToken)
		}
		return &earlier.ProgressEvent, nil
	}
	w, err := prepare()
	if err != nil {
		return nil, err
	}
	if err := hook.Active(a.Dispatcher).Check(hook.Work{Target: hook.CloudControl, Action: string(operation), Type: w.request.Type}); err != nil {
		return nil, err
	}
	r.resource = provider.Key{Type: w.request.Type, ID: w.storeID}
	if other := a.requests.busy[r.resource]; other != nil {
		return nil, apierr.New("ConcurrentOperationException",
			"Concurrent operation found for resource %s with identifier %s: request %s", w.request.Type, cmp.Or(w.publicID, w.storeID), *other.RequestToken)
	}
	r.ProgressEvent = types.ProgressEvent{
		TypeName: &r.resource.Type, RequestToken: new(a.Env.IDs.UUID()), Operation: operation,
		OperationStatus: types.OperationStatusInProgress, EventTime: &r.started,
	}
	if w.publicID != "" {
		r.Identifier = &w.publicID
	}
	a.requests.add(r)
	a.Scheduler.Go(func(t *sim.Task) {
		r.conclude(a.run(t, r, w))
		delete(a.requests.busy, r.resource)
	})
	return &r.ProgressEvent, nil
}

// run takes two steps, as a stack's work on a resource does. A cancellation undoes nothing.
func (a *API) run(t *sim.Task, r *request, w work) error {
	t.Step()
	if err := a.applyFaults(t, r, fault.Start, fault.Check, fault.Call); err != nil {
		return err
	}
	for request := w.request; !r.cancelled(); request.Callbacks++ {
		if request.Callbacks > maxCallbacks {
			return provider.Fail("NotStabilized", "Exceeded attempts to wait")
		}
		resource, err := w.handle(request)
		if resource.PhysicalID != "" {
			request = request.About(resource)
			r.Identifier = new(primaryIdentifier(w.schema, request.Current))
		}
		if t.Step(); !errors.Is(err, provider.ErrInProgress) {
			if err != nil {
				return err
			}
			return a.applyFaults(t, r, fault.End)
		}
	}
	return errCancelled
}

// applyFaults passes through some moments of a request. It has no stack, so a fault's stack is
// matched against the resource's identifier, and against the name at the end of that.
func (a *API) applyFaults(t *sim.Task, r *request, moments ...fault.Moment) error {
	id := aws.ToString(r.Identifier)
	for _, when := range moments {
		hit, struck := a.Faults.Strike(fault.Work{
			Stacks: []string{id, lastPart(id), lastPart(r.resource.ID)}, Type: r.resource.Type,
			Action: fault.Action(strings.ToLower(string(r.Operation))), When: when,
		})
		switch {
		case struck && hit.Hang:
			t.Await(&a.changed, func() bool { return r.cancelled() || !a.Faults.InForce(hit.ID) })
		case struck:
			return provider.Fail("GeneralServiceException", "%s", hit.Message)
		}
	}
	return nil
}

func lastPart(id string) string { return id[strings.LastIndexAny(id, ":/|")+1:] }

func (r *request) conclude(err error) {
	switch {
	case r.cancelled():
		r.OperationStatus = types.OperationStatusCancelComplete
	case err == nil:
		r.OperationStatus = types.OperationStatusSuccess
	default:
		failure, _ := errors.AsType[*provider.Failure](err)
		failure = cmp.Or(failure, provider.Fail("InvalidRequest", "%v", err))
		r.OperationStatus, r.ErrorCode, r.StatusMessage = types.OperationStatusFailed, types.HandlerErrorCode(failure.Code), &failure.Message
	}
}
