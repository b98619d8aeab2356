package api

import (
	"errors"
	"slices"
	"sync"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/emulator/internal/stackset"
	"github.com/cfn-parity/cfn-parity/emulator/internal/transform"
	"github.com/cfn-parity/cfn-parity/internal/apimodel"
	"github.com/cfn-parity/cfn-parity/internal/template"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// Config is what an API works with.
type Config struct {
	Env       *cloud.Env
	Engine    *engine.Engine
	Services  *service.Region
	Scheduler *sim.Scheduler
}

// API serves one region of one account.
type API struct {
	env       *cloud.Env
	engine    *engine.Engine
	services  *service.Region
	scheduler *sim.Scheduler
	sets      *stackset.Service
	// matcher and calls are set in the copy that serves one call.
	matcher *template.Matcher
	calls   *transform.Calls
}

// New returns the API of a region.
func New(config Config) *API {
	return &API{env: config.Env, engine: config.Engine, services: config.Services, scheduler: config.Scheduler}
}

// Handle answers a call.
func (a *API) Handle(call *wire.Call, requestID string) wire.Reply {
	return operations().Handle(a, call, requestID)
}

// errStale says that the call let go of the lock, so what it had read may no longer hold.
var errStale = errors.New("stale")

// op serves an operation. Its method sees only a request that fits the API's model.
func op[In, Out any](name string, method func(*API, *In) (*Out, error)) wire.Operation[*API] {
	model := apimodel.Find(name).Input
	return wire.Op(name, func(a *API, in *In) (*Out, error) {
		if err := check(model, in, ""); err != nil {
			return nil, err
		}
		return serve(*a, method, in)
	})
}

// serve runs a method on a copy of the API that is the call's own. If it returns errStale, it has changed
// nothing, and starts again.
func serve[In, Out any](own API, method func(*API, *In) (*Out, error), in *In) (*Out, error) {
	for {
		if out, err := method(&own, in); !errors.Is(err, errStale) {
			return out, err
		}
	}
}

var operations = sync.OnceValue(func() *wire.Service[*API] {
	return wire.NewQueryService(apimodel.Namespace, append(
		[]wire.Operation[*API]{
			op("CreateStack", (*API).createStack),
			op("UpdateStack", (*API).updateStack),
			op("DeleteStack", (*API).deleteStack),
			op("CancelUpdateStack", (*API).cancelUpdateStack),
			op("RollbackStack", (*API).rollbackStack),
			op("ContinueUpdateRollback", (*API).continueUpdateRollback),
			op("UpdateTerminationProtection", (*API).updateTerminationProtection),
			op("SignalResource", (*API).signalResource),
			op("SetStackPolicy", (*API).setStackPolicy),
			op("GetStackPolicy", (*API).getStackPolicy),

			op("CreateChangeSet", (*API).createChangeSet),
			op("ExecuteChangeSet", (*API).executeChangeSet),
			op("DeleteChangeSet", (*API).deleteChangeSet),
			op("DescribeChangeSet", (*API).describeChangeSet),
			op("DescribeChangeSetHooks", (*API).describeChangeSetHooks),
			op("ListChangeSets", (*API).listChangeSets),

			op("DescribeStacks", (*API).describeStacks),
			op("ListStacks", (*API).listStacks),
			op("DescribeStackResource", (*API).describeStackResource),
			op("DescribeStackResources", (*API).describeStackResources),
			op("ListStackResources", (*API).listStackResources),
			op("DescribeStackEvents", (*API).describeStackEvents),
			op("DescribeEvents", (*API).describeEvents),
			op("ListExports", (*API).listExports),
			op("ListImports", (*API).listImports),
			op("DescribeAccountLimits", (*API).describeAccountLimits),

			op("DetectStackDrift", (*API).detectStackDrift),
			op("DescribeStackDriftDetectionStatus", (*API).describeStackDriftDetectionStatus),
			op("DetectStackResourceDrift", (*API).detectStackResourceDrift),
			op("DescribeStackResourceDrifts", (*API).describeStackResourceDrifts),

			op("GetTemplate", (*API).getTemplate),
			op("GetTemplateSummary", (*API).getTemplateSummary),
			op("ValidateTemplate", (*API).validateTemplate),
		},
		slices.Concat(registryOperations(), stackSetOperations(), refactorOperations())...,
	)...)
})
