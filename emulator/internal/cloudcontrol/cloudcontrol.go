package cloudcontrol

import (
	"errors"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/fault"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// Service is the name that requests are signed for.
const Service = "cloudcontrolapi"

// Dispatcher is the region's resource types, and the handler of them all.
type Dispatcher interface {
	provider.Handler
	provider.Namer
	Schema(typeName string) (*schema.Type, bool)
	Missing(typeName, name string) bool
	Problems(t *schema.Type, properties map[string]any) []schema.Problem
}

// Config is what an API works with.
type Config struct {
	Env        *cloud.Env
	Dispatcher Dispatcher
	Scheduler  *sim.Scheduler
	Faults     *fault.Set
}

// API serves one region of one account. It is not safe for concurrent use.
type API struct {
	Config
	requests requests
	// changed is raised when a request that hangs may be able to go on.
	changed sim.Signal
}

// New returns the API of a region, with no requests.
func New(config Config) *API { return &API{Config: config} }

// Handle answers a call.
func (a *API) Handle(call *wire.Call, requestID string) wire.Reply {
	return operations().Handle(a, call, requestID)
}

// FaultsLifted lets requests that hang look again at whether they may go on.
func (a *API) FaultsLifted() { a.changed.Raise() }

var operations = sync.OnceValue(func() *wire.Service[*API] {
	return wire.NewJSONService(
		op("CreateResource", (*API).createResource, "TypeName", "DesiredState"),
		op("GetResource", (*API).getResource, "TypeName", "Identifier"),
		op("UpdateResource", (*API).updateResource, "TypeName", "Identifier", "PatchDocument"),
		op("DeleteResource", (*API).deleteResource, "TypeName", "Identifier"),
		op("ListResources", (*API).listResources, "TypeName"),
		op("GetResourceRequestStatus", (*API).getResourceRequestStatus, "RequestToken"),
		op("ListResourceRequests", (*API).listResourceRequests),
		op("CancelResourceRequest", (*API).cancelResourceRequest, "RequestToken"),
	)
})

// typeFor returns the schema of a call's type, if that supports the action and the call's role exists.
func (a *API) typeFor(action string, name, version, role *string) (*schema.Type, error) {
	t, known := a.Dispatcher.Schema(*name)
	switch {
	case !known:
		return nil, apierr.New("TypeNotFoundException", "The type '%s' cannot be found.", *name)
	case !t.Readable() || action == "UPDATE" && !t.Updatable:
		return nil, apierr.New("UnsupportedActionException", "Resource type %s does not support %s action", *name, action)
	case t.Name == "AWS::CloudFormation::Stack":
		return nil, apierr.NotImplemented("Managing a stack through Cloud Control")
	case version != nil:
		return nil, apierr.NotImplemented("Choosing a type's version in Cloud Control")
	case role != nil && a.Dispatcher.Missing("AWS::IAM::Role", *role):
		return nil, apierr.New("InvalidCredentialsException", "Role %s is invalid or cannot be assumed", aws.ToString(role))
	}
	return t, nil
}

func invalid(format string, args ...any) error {
	return apierr.New("ValidationException", format, args...)
}

// refusal words a handler's failure for a call that waits for the handler.
func (a *API) refusal(typeName string, err error) error {
	failure, ok := errors.AsType[*provider.Failure](err)
	if !ok {
		return err
	}
	code := "HandlerFailureException"
	if failure.Code == "NotFound" {
		code = "ResourceNotFoundException"
	}
	return apierr.New(code, "%s Handler returned status FAILED: %s (HandlerErrorCode: %s, RequestToken: %s)",
		typeName, failure.Message, failure.Code, a.Env.IDs.UUID())
}
