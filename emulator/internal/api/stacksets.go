package api

import (
	"cmp"

	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/stackset"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// ServeStackSets gives the API its region's sets. They are made after it, since they call it.
func (a *API) ServeStackSets(sets *stackset.Service) { a.sets = sets }

// CreateStack is the call that a stack set makes for an instance. Like the next two it skips the model's
// limits, since a set's template may have come from S3.
func (a *API) CreateStack(in *cfn.CreateStackInput) (*cfn.CreateStackOutput, error) {
	return serve(*a, (*API).createStack, in)
}

// UpdateStack is the call that a stack set makes for an instance.
func (a *API) UpdateStack(in *cfn.UpdateStackInput) (*cfn.UpdateStackOutput, error) {
	return serve(*a, (*API).updateStack, in)
}

// DeleteStack is the call that a stack set makes for an instance.
func (a *API) DeleteStack(in *cfn.DeleteStackInput) (*cfn.DeleteStackOutput, error) {
	return serve(*a, (*API).deleteStack, in)
}

func stackSetOperations() []wire.Operation[*API] {
	return []wire.Operation[*API]{
		op("CreateStackSet", (*API).createStackSet),
		op("UpdateStackSet", (*API).updateStackSet),
		op("DeleteStackSet", (*API).deleteStackSet),
		op("CreateStackInstances", (*API).createStackInstances),
		op("UpdateStackInstances", (*API).updateStackInstances),
		op("DeleteStackInstances", (*API).deleteStackInstances),
		op("ImportStacksToStackSet", (*API).importStacksToStackSet),
		op("StopStackSetOperation", (*API).stopStackSetOperation),
		op("DetectStackSetDrift", (*API).detectStackSetDrift),

		op("DescribeStackSet", (*API).describeStackSet),
		op("ListStackSets", (*API).listStackSets),
		op("DescribeStackInstance", (*API).describeStackInstance),
		op("ListStackInstances", (*API).listStackInstances),
		op("DescribeStackSetOperation", (*API).describeStackSetOperation),
		op("ListStackSetOperations", (*API).listStackSetOperations),
		op("ListStackSetOperationResults", (*API).listStackSetOperationResults),
		op("ListStackInstanceResourceDrifts", (*API).listStackInstanceResourceDrifts),
	}
}

// checkCaller refuses a delegated administrator, who has only service-managed sets.
func checkCaller(as types.CallAs) error {
	if as == types.CallAsDelegatedAdmin {
		return definition.ErrServiceManaged()
	}
	return nil
}

func (a *API) stackSet(nameOrID *string, as types.CallAs) (*stackset.Set, error) {
	if err := checkCaller(as); err != nil {
		return nil, err
	}
	return a.sets.Set(*nameOrID)
}

// startOperation returns the id of the operation that a request starts, or has started before.
func startOperation[In any](start func(*In, engine.Token) (*stackset.Operation, error), in *In, id *string, as types.CallAs) (*string, error) {
	if err := checkCaller(as); err != nil {
		return nil, err
	}
	started, err := start(in, newRequestToken(id, in))
	if err != nil {
		return nil, err
	}
	return &started.ID, nil
}

func (a *API) createStackSet(in *cfn.CreateStackSetInput) (*cfn.CreateStackSetOutput, error) {
	if err := cmp.Or(checkCaller(in.CallAs), check(newName, *in.StackSetName, "stackSetName"), checkTags(in.Tags)); err != nil {
		return nil, err
	}
	set, err := a.sets.Create(in, newRequestToken(in.ClientRequestToken, in))
	if err != nil {
		return nil, err
	}
	return &cfn.CreateStackSetOutput{StackSetId: &set.ID}, nil
}

func (a *API) updateStackSet(in *cfn.UpdateStackSetInput) (*cfn.UpdateStackSetOutput, error) {
	if err := checkTags(in.Tags); err != nil {
		return nil, err
	}
	id, err := startOperation(a.sets.Update, in, in.OperationId, in.CallAs)
	return &cfn.UpdateStackSetOutput{OperationId: id}, err
}

func (a *API) deleteStackSet(in *cfn.DeleteStackSetInput) (*cfn.DeleteStackSetOutput, error) {
	if err := checkCaller(in.CallAs); err != nil {
		return nil, err
	}
	return &cfn.DeleteStackSetOutput{}, a.sets.Delete(*in.StackSetName)
}

func (a *API) createStackInstances(in *cfn.CreateStackInstancesInput) (*cfn.CreateStackInstancesOutput, error) {
	id, err := startOperation(a.sets.CreateInstances, in, in.OperationId, in.CallAs)
	return &cfn.CreateStackInstancesOutput{OperationId: id}, err
}

func (a *API) updateStackInstances(in *cfn.UpdateStackInstancesInput) (*cfn.UpdateStackInstancesOutput, error) {
	id, err := startOperation(a.sets.UpdateInstances, in, in.OperationId, in.CallAs)
	return &cfn.UpdateStackInstancesOutput{OperationId: id}, err
}

func (a *API) deleteStackInstances(in *cfn.DeleteStackInstancesInput) (*cfn.DeleteStackInstancesOutput, error) {
	id, err := startOperation(a.sets.DeleteInstances, in, in.OperationId, in.CallAs)
	return &cfn.DeleteStackInstancesOutput{OperationId: id}, err
}

func (a *API) importStacksToStackSet(in *cfn.ImportStacksToStackSetInput) (*cfn.ImportStacksToStackSetOutput, error) {
	id, err := startOperation(a.sets.Import, in, in.OperationId, in.CallAs)
	return &cfn.ImportStacksToStackSetOutput{OperationId: id}, err
}

func (a *API) stopStackSetOperation(in *cfn.StopStackSetOperationInput) (*cfn.StopStackSetOperationOutput, error) {
	if err := checkCaller(in.CallAs); err != nil {
		return nil, err
	}
	return &cfn.StopStackSetOperationOutput{}, a.sets.Stop(*in.StackSetName, *in.OperationId)
}
