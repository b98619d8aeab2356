package api

import (
	"errors"
	"math"
	"net/http"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// maxRefactorStacks is AWS's limit on the stacks of one refactor.
const maxRefactorStacks = 5

func refactorOperations() []wire.Operation[*API] {
	return []wire.Operation[*API]{
		op("CreateStackRefactor", (*API).createStackRefactor),
		op("ExecuteStackRefactor", (*API).executeStackRefactor),
		op("DescribeStackRefactor", (*API).describeStackRefactor),
		op("ListStackRefactors", (*API).listStackRefactors),
		op("ListStackRefactorActions", (*API).listStackRefactorActions),
	}
}

func (a *API) createStackRefactor(in *cfn.CreateStackRefactorInput) (*cfn.CreateStackRefactorOutput, error) {
	if n := len(in.StackDefinitions); n == 0 || n > maxRefactorStacks {
		return nil, apierr.Validation("StackDefinitions must have between 1 and %d stacks", maxRefactorStacks)
	}
	request := engine.RefactorRequest{Description: aws.ToString(in.Description), Mappings: in.ResourceMappings}
	for _, definition := range in.StackDefinitions {
		part, err := a.refactorPart(definition, aws.ToBool(in.EnableStackCreation))
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(request.Parts, func(other *engine.RefactorPart) bool { return other.Name == part.Name }) {
			return nil, apierr.Validation("Stack [%s] is in StackDefinitions more than once", part.Name)
		}
		request.Parts = append(request.Parts, part)
	}
	r, err := a.engine.ProposeRefactor(request)
	if err != nil {
		return nil, err
	}
	return &cfn.CreateStackRefactorOutput{StackRefactorId: &r.ID}, nil
}

// refactorPart loads what one stack is to become. A fault in its template fails the refactor, not the call.
func (a *API) refactorPart(in types.StackDefinition, mayCreate bool) (*engine.RefactorPart, error) {
	if in.StackName == nil {
		return nil, absent("stackDefinitions.member.stackName")
	}
	body, err := a.services.ForStacks().Template(in.TemplateBody, in.TemplateURL)
	if err != nil {
		return nil, err
	}
	part := &engine.RefactorPart{Name: *in.StackName}
	s := a.engine.Stack(part.Name)
	switch isNew := s == nil || s.Status() == types.StackStatusReviewInProgress; {
	case isNew && !mayCreate, s == nil && isARN(part.Name):
		return nil, apierr.Validation(string(missingBracketed), part.Name)
	case s != nil:
		part.Name, part.ID, part.Settings = s.Name, s.ID, s.Settings
	default:
		if err := checkNewName(part.Name); err != nil {
			return nil, err
		}
		part.ID = a.engine.NewStackID(part.Name)
	}
	// The request has no member for capabilities, and nothing that needs one can be added.
	request, acknowledged := stackRequest{body: &body, capabilities: types.Capability("").Values(), changeSet: true}, part.Capabilities
	if request.parameters, part.Problem = engine.RefactorParameters(part.Definition, body); part.Problem == nil {
		part.Settings, part.Problem = a.settings(part.Name, part.ID, part.Settings, request)
		part.Capabilities = acknowledged
	}
	if errors.Is(part.Problem, errStale) || apierr.IsNotImplemented(part.Problem) {
		return nil, part.Problem
	}
	return part, nil
}

func (a *API) refactor(id *string) (*engine.Refactor, error) {
	r := a.engine.Refactor(*id)
	if r == nil {
		return nil, apierr.New("StackRefactorNotFoundException", "Stack refactor [%s] does not exist", *id).WithStatus(http.StatusNotFound)
	}
	return r, nil
}

func (a *API) executeStackRefactor(in *cfn.ExecuteStackRefactorInput) (*cfn.ExecuteStackRefactorOutput, error) {
	r, err := a.refactor(in.StackRefactorId)
	if err != nil {
		return nil, err
	}
	return nil, a.engine.ExecuteRefactor(r)
}

func (a *API) describeStackRefactor(in *cfn.DescribeStackRefactorInput) (*cfn.DescribeStackRefactorOutput, error) {
	r, err := a.refactor(in.StackRefactorId)
	if err != nil {
		return nil, err
	}
	summary := summariseRefactor(r)
	return &cfn.DescribeStackRefactorOutput{
		StackRefactorId: summary.StackRefactorId, Description: summary.Description,
		Status: summary.Status, StatusReason: summary.StatusReason,
		ExecutionStatus: summary.ExecutionStatus, ExecutionStatusReason: summary.ExecutionStatusReason,
		StackIds: paging.Convert(r.Parts, (*engine.RefactorPart).StackID),
	}, nil
}

func summariseRefactor(r *engine.Refactor) types.StackRefactorSummary {
	status, reason := r.Status()
	execution, executionReason := r.ExecutionStatus()
	return types.StackRefactorSummary{
		StackRefactorId: &r.ID, Description: optional(r.Description), Status: status, StatusReason: optional(reason),
		ExecutionStatus: execution, ExecutionStatusReason: optional(executionReason),
	}
}

func (a *API) listStackRefactors(in *cfn.ListStackRefactorsInput) (*cfn.ListStackRefactorsOutput, error) {
	all := slices.DeleteFunc(a.engine.Refactors(), func(r *engine.Refactor) bool {
		status, _ := r.ExecutionStatus()
		return len(in.ExecutionStatusFilter) > 0 && !slices.Contains(in.ExecutionStatusFilter, status)
	})
	refactors, next, err := page(a, listing{in.NextToken, in.MaxResults}, all, func(r *engine.Refactor) string { return sortable(math.MaxInt - r.Serial) })
	return &cfn.ListStackRefactorsOutput{StackRefactorSummaries: paging.Convert(refactors, summariseRefactor), NextToken: next}, err
}
