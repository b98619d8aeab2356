package api

import (
	"github.com/aws/aws-sdk-go-v2/aws"
	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/apimodel"
)

func (a *API) createStack(in *cfn.CreateStackInput) (*cfn.CreateStackOutput, error) {
	request := stackRequest{
		body: in.TemplateBody, url: in.TemplateURL, parameters: in.Parameters, capabilities: in.Capabilities,
		resourceTypes: in.ResourceTypes, topics: in.NotificationARNs, tags: in.Tags, role: in.RoleARN,
		rollback: in.RollbackConfiguration,
	}
	if err := checkCreate(in); err != nil {
		return nil, err
	}
	token := newRequestToken(in.ClientRequestToken, in)
	if s := a.engine.Stack(*in.StackName); s != nil {
		if retried, _ := s.Retry(token); retried != nil {
			return &cfn.CreateStackOutput{StackId: &s.ID, OperationId: &retried.ID}, nil
		}
	}
	stack := engine.NewStack{
		Name: *in.StackName, ID: a.engine.NewStackID(*in.StackName),
		Protected: aws.ToBool(in.EnableTerminationProtection), TimeoutInMinutes: in.TimeoutInMinutes,
		Options: engine.Options{
			Token: token, OnFailure: in.OnFailure, DeploymentConfig: in.DeploymentConfig,
			DisableRollback:      in.OnFailure == "" && disablesRollback(in.DisableRollback, in.DeploymentConfig),
			RetainExceptOnCreate: aws.ToBool(in.RetainExceptOnCreate),
			DisableValidation:    aws.ToBool(in.DisableValidation),
		},
	}
	var err error
	if stack.Policy, err = a.policy("StackPolicy", in.StackPolicyBody, in.StackPolicyURL); err != nil {
		return nil, err
	}
	if stack.Settings, err = a.settings(stack.Name, stack.ID, engine.Settings{}, request); err != nil {
		return nil, err
	}
	op, err := a.engine.Create(stack)
	if err != nil {
		return nil, err
	}
	return &cfn.CreateStackOutput{StackId: &stack.ID, OperationId: &op.ID}, nil
}

func checkCreate(in *cfn.CreateStackInput) error {
	if err := checkNewName(*in.StackName); err != nil {
		return err
	}
	if in.DisableRollback != nil && in.OnFailure != "" {
		return apierr.Validation("Either DisableRollback or OnFailure can be specified, not both.")
	}
	return nil
}

// newName is the name of a new stack or stack set. It is stricter than the model, whose members take an id too.
var newName = &apimodel.Shape{Kind: apimodel.String, Max: 128, Pattern: `[a-zA-Z][-a-zA-Z0-9]*`}

func checkNewName(name string) error { return check(newName, name, "stackName") }

// stackFor finds the stack of a call that carries a token, and the operation that the same call
// has already started, if this is a retry.
func (a *API) stackFor(name *string, token engine.Token) (*engine.Stack, *engine.Operation, error) {
	s, err := a.stack(name, missingBracketed)
	if err != nil {
		return nil, nil, err
	}
	retried, err := s.Retry(token)
	return s, retried, err
}

func (a *API) updateStack(in *cfn.UpdateStackInput) (*cfn.UpdateStackOutput, error) {
	request := stackRequest{
		body: in.TemplateBody, url: in.TemplateURL, usePrevious: in.UsePreviousTemplate, parameters: in.Parameters,
		capabilities: in.Capabilities, resourceTypes: in.ResourceTypes, topics: in.NotificationARNs, tags: in.Tags,
		role: in.RoleARN, rollback: in.RollbackConfiguration,
	}
	options := engine.Options{
		Token: newRequestToken(in.ClientRequestToken, in), DeploymentConfig: in.DeploymentConfig,
		DisableRollback:      disablesRollback(in.DisableRollback, in.DeploymentConfig),
		RetainExceptOnCreate: aws.ToBool(in.RetainExceptOnCreate),
		DisableValidation:    aws.ToBool(in.DisableValidation),
	}
	s, op, err := a.stackFor(in.StackName, options.Token)
	if err == nil && op == nil {
		op, err = a.startUpdate(s, in, request, options)
	}
	if err != nil {
		return nil, err
	}
	return &cfn.UpdateStackOutput{StackId: &s.ID, OperationId: &op.ID}, nil
}

func (a *API) startUpdate(s *engine.Stack, in *cfn.UpdateStackInput, request stackRequest, options engine.Options) (*engine.Operation, error) {
	if err := s.CheckUpdate(options); err != nil {
		return nil, err
	}
	policy, err := a.policy("StackPolicy", in.StackPolicyBody, in.StackPolicyURL)
	if err != nil {
		return nil, err
	}
	options.PolicyOverride, err = a.policy("StackPolicyDuringUpdate", in.StackPolicyDuringUpdateBody, in.StackPolicyDuringUpdateURL)
	if err != nil {
		return nil, err
	}
	settings, err := a.settings(s.Name, s.ID, s.Settings, request)
	if err != nil {
		return nil, err
	}
	op, err := a.engine.Update(s, settings, options)
	if err == nil && policy != nil {
		s.SetPolicy(policy) // only now, since it does not govern the update that brings it
	}
	return op, err
}

func (a *API) deleteStack(in *cfn.DeleteStackInput) (*cfn.DeleteStackOutput, error) {
	if s := a.engine.Stack(*in.StackName); s == nil || s.Status() == types.StackStatusDeleteComplete {
		return nil, nil
	}
	token := newRequestToken(in.ClientRequestToken, in)
	s, retried, err := a.stackFor(in.StackName, token)
	if err != nil || retried != nil {
		return nil, err
	}
	if err := a.checkRole(in.RoleARN, s.Settings); err != nil {
		return nil, err
	}
	return nil, a.engine.Delete(s, engine.Deletion{Token: token, Retain: in.RetainResources, Mode: in.DeletionMode})
}

func (a *API) updateTerminationProtection(in *cfn.UpdateTerminationProtectionInput) (*cfn.UpdateTerminationProtectionOutput, error) {
	s, err := a.stack(in.StackName, missingBracketed)
	if err != nil {
		return nil, err
	}
	return &cfn.UpdateTerminationProtectionOutput{StackId: &s.ID}, s.Protect(*in.EnableTerminationProtection)
}

func (a *API) signalResource(in *cfn.SignalResourceInput) (*cfn.SignalResourceOutput, error) {
	s, err := a.stack(in.StackName, missingBracketed)
	if err != nil {
		return nil, err
	}
	return nil, a.engine.Signal(s, *in.LogicalResourceId, engine.Signal{Status: in.Status, UniqueID: *in.UniqueId})
}
