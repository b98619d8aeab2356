package engine

import (
	"errors"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

// handler returns the handler of the job's resource. The types that exist only in a stack have the
// engine's own, which may wait in the job's task.
func (j *job) handler() provider.Handler {
	switch typeName := j.resource.Type; {
	case typeName == stackType:
		return &nestedStack{job: j}
	case j.stack.Definition.StandIns:
	case typeName == waitConditionType:
		return waitCondition{job: j}
	case typeName == waitHandleType:
		return waitHandle{job: j}
	case j.isCustom():
		return customResource{j.dispatcher(), j}
	}
	return j.dispatcher()
}

func (r *run) dispatcher() Dispatcher { return r.engine.dispatcherFor(r.stack.Definition) }

// inStack is part of each of the engine's own handlers. Their resources are not in the region's store.
type inStack struct{}

func (inStack) Read(r provider.Request) (provider.Resource, error) {
	return provider.Resource{}, provider.NotFound(r.Type, r.Identifier)
}

func (inStack) List(provider.Request) []string { return nil }

func (s *Stack) request(res *Resource, resolved definition.Resolved, tags map[string]string) provider.Request {
	return provider.Request{
		StackName: s.Name, StackID: s.ID, LogicalID: res.LogicalID, Type: res.Type, Identifier: res.Identifier,
		Properties: resolved.Properties, StackTags: tags,
	}
}

// maxCallbacks is how often a handler may answer "in progress" before it has timed out.
const maxCallbacks = 1000

// mayCallBack returns why a handler that is still in progress is not called again.
func (j *job) mayCallBack(request provider.Request) error {
	switch {
	case j.stopped:
		return errCancelled
	case request.Callbacks > maxCallbacks:
		return errors.New("Exceeded attempts to wait")
	}
	return nil
}

// complete calls a handler, and again for as long as it answers "in progress". The calls are a
// job's two steps apart, so that a failure always falls on the step for failures.
func (j *job) complete(request provider.Request, call func(provider.Request) error) error {
	for {
		if err := call(request); !errors.Is(err, provider.ErrInProgress) {
			return err
		}
		request.Callbacks++
		j.task.Step()
		j.task.Step()
		if err := j.mayCallBack(request); err != nil {
			return err
		}
	}
}

// create asks the handler for a resource, and passes on what it made as soon as that has an id.
// Its calls are one step apart. A job fails on its odd steps and completes on its even ones (see job),
// so create takes one more step at the end if the outcome would fall on the wrong one.
func (j *job) create(request provider.Request, initiated func(provider.Resource)) error {
	h := j.handler()
	for {
		made, err := h.Create(request)
		if made.PhysicalID != "" {
			first := request.Identifier == ""
			if request = request.About(made); first {
				initiated(request.Current)
			}
			j.resource.Resource = request.Current
		}
		if errors.Is(err, provider.ErrInProgress) {
			j.task.Step()
			// The first callback is made whatever has happened, so that a nested stack can settle.
			if request.Callbacks++; request.Callbacks == 1 {
				continue
			}
			if err = j.mayCallBack(request); err == nil {
				continue
			}
		}
		if onFailureStep := request.Callbacks%2 == 0; onFailureStep == (err == nil) && !errors.Is(err, errCancelled) {
			j.task.Step()
		}
		return err
	}
}
