package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/emulator/internal/custom"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider/cdk"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
)

// exchange is a request of a custom resource, from when it is sent until its job stops waiting.
type exchange struct {
	custom.Request
	stack   *Stack
	timeout time.Duration
	// The first of these to be set ends the wait: the body of a response, or why none will come.
	body    []byte
	failure error
}

func (x *exchange) over() bool { return x.body != nil || x.failure != nil }

func (x *exchange) end(body []byte, failure error) {
	if !x.over() {
		x.body, x.failure = body, failure
		x.stack.changed.Raise()
	}
}

// response is a valid response, which may report a failure. It has no PhysicalID if none came.
type response struct {
	custom.Result
	key string
}

// Respond delivers what was put to a ResponseURL. As on AWS, one that comes too late is ignored.
func (e *Engine) Respond(key string, body []byte) {
	if x := e.exchanges[key]; x != nil {
		x.end(append([]byte{}, body...), nil)
	}
}

// ask completes a request, sends it, and waits for the response. If no code is there to answer,
// it returns at once with neither a response nor an error.
func (j *job) ask(request custom.Request) (response, error) {
	e, res := j.engine, j.resource
	request.ServiceToken, request.ResourceType = request.ResourceProperties.Text("ServiceToken"), res.Type
	request.StackID, request.LogicalID, request.RequestID = j.stack.ID, res.LogicalID, e.env.IDs.UUID()
	key := request.Key()
	request.ResponseURL = custom.ResponseURL(e.env.Endpoint, key)
	x := &exchange{Request: request, stack: j.stack}
	x.timeout, _ = custom.Timeout(request.ResourceProperties) // it was checked before the resource got it
	if !e.send(x) {
		return response{}, nil
	}
	e.exchanges[key] = x
	defer delete(e.exchanges, key)
	j.task.SkipTo(e.env.Now()) // The handler gets its whole time, though the task may have run late.
	j.task.AwaitUntil(j.task.Now().Add(x.timeout), &j.stack.changed, func() bool { return x.over() || j.stopped })
	switch {
	case x.body != nil:
		result, err := request.Read(x.body)
		return response{result, key}, err
	case x.failure != nil:
		return response{}, x.failure
	case j.stopped:
		return response{}, errCancelled
	}
	return response{}, request.TimedOut()
}

// send gives a request to the first that can take it, and reports false if there is none.
func (e *Engine) send(x *exchange) bool {
	if handler := e.outside.Handlers.ForResource(x.Request, x.stack.lineage()); handler != nil {
		e.callOut(x, handler, x.JSON(), func(body []byte, err error) {
			if err != nil {
				body = x.Respond(custom.Result{}, err)
			}
			x.end(body, nil)
		})
		return true
	}
	if strings.Contains(x.ServiceToken, ":sns:") {
		return e.publishRequest(x)
	}
	// The CDK's own code comes before the Lambda endpoint, since it responds only to port 443, over TLS.
	if body, known := cdk.Answer(e.resources, x.Request); known {
		x.end(body, nil)
		return true
	}
	return e.invoke(x, x.ServiceToken, x.JSON())
}

// publishRequest reports false if only subscribers beyond the emulator's reach could respond.
func (e *Engine) publishRequest(x *exchange) bool {
	if e.resources.Assumed("AWS::SNS::Topic", x.ServiceToken) {
		return false
	}
	subscribers, err := e.resources.Services.SNS.Deliver(x.ServiceToken, custom.Subject, string(x.JSON()))
	if err != nil {
		x.end(nil, errors.New(err.Error())) // Without its code, which would let a delete pass as "not found".
	}
	heard := len(subscribers) == 0
	for _, subscriber := range subscribers {
		if strings.HasPrefix(subscriber.Endpoint, e.env.ARN("sqs", "")) ||
			subscriber.Protocol == "lambda" && e.invoke(x, subscriber.Endpoint, x.ThroughTopic(e.env.Now())) {
			heard = true
		}
	}
	return heard
}

// invoke runs a function that is to put its own response. It reports false if there is no Lambda endpoint.
func (e *Engine) invoke(x *exchange, reference string, event []byte) bool {
	function := e.function(reference)
	if function != nil {
		e.callOut(x, function, event, func(_ []byte, err error) {
			// AWS would wait out the timeout, and then say only the first part of this.
			if errors.Is(err, custom.ErrCrashed) {
				err = fmt.Errorf("%w (%w)", x.TimedOut(), err)
			}
			if err != nil {
				x.end(nil, err)
			}
		})
	}
	return function != nil
}

// callOut runs code in a task of its own, so that the job can time out or be cancelled meanwhile.
// then is not called if time is up first.
func (e *Engine) callOut(x *exchange, function custom.Function, event []byte, then func([]byte, error)) {
	ctx, cancel := context.WithTimeout(e.outside.Handlers.Context(), x.timeout)
	e.scheduler.Go(func(*sim.Task) {
		defer cancel()
		var (
			reply []byte
			err   error
			late  bool
		)
		e.scheduler.CallOut(func() {
			reply, err = function.Call(ctx, event)
			late = ctx.Err() != nil
		})
		if !late {
			then(reply, err)
		}
	})
}

// function returns what invokes a function, given by name or ARN, or nil if there is no Lambda endpoint.
// Some endpoints, such as sam local's, know a function only by its logical id.
func (e *Engine) function(reference string) custom.Function {
	lambda := e.outside.Handlers.Lambda
	if lambda == nil {
		return nil
	}
	if _, qualified, isARN := strings.Cut(reference, ":function:"); isARN {
		reference = qualified
	}
	name, _, _ := strings.Cut(reference, ":")
	names := []string{reference}
	for _, s := range e.byName {
		for id, res := range s.Resources {
			if res.Type == "AWS::Lambda::Function" && res.PhysicalID == name && !res.gone() && id != reference {
				names = append(names, id)
			}
		}
	}
	return lambda.Function(e.env.Account, e.env.Region, names)
}

// macro finds the code of a macro that a test has registered, or that a stack in the region has defined.
func (e *Engine) macro(name string) (function custom.Function, defined bool) {
	if handler := e.outside.Handlers.ForMacro(name); handler != nil {
		return handler, true
	}
	macro, defined := e.resources.Find("AWS::CloudFormation::Macro", name)
	if !defined {
		return nil, false
	}
	return e.function(macro.Properties.Text("FunctionName")), true
}
