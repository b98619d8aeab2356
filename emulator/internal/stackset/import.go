package stackset

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/eval"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/policy"
	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// How many stacks AWS imports at once, when they are in the request and when they are in a file.
const (
	maxImportsInline = 10
	maxImportsInFile = 200
)

// existingStack is what a set takes from a stack that it did not make.
type existingStack struct {
	Place
	body   string
	values values
}

// findStack may call out.
func (s *Service) findStack(id string) (found existingStack, err error) {
	parsed, err := arn.Parse(id)
	if err != nil || parsed.Service != "cloudformation" || !policy.IsAccountID(parsed.AccountID) || !s.env.Reaches(parsed.Region) {
		return found, apierr.Validation("%.200s is not the ARN of a stack", id)
	}
	unreachable := s.Reach(parsed.AccountID, parsed.Region, func(there *Service) { found, err = there.existingStack(id) })
	return found, cmp.Or(unreachable, err)
}

func (s *Service) existingStack(id string) (existingStack, error) {
	stack := s.Engine.Stack(id)
	if stack == nil || stack.Definition == nil || stack.Status() == types.StackStatusDeleteComplete {
		return existingStack{}, notFound("StackNotFoundException", "Stack %s not found", id)
	}
	return existingStack{Place{s.env.Account, s.env.Region}, stack.Definition.Body, stack.Definition.GivenParameters()}, nil
}

// Import makes existing stacks instances of a set, and changes nothing in them.
func (s *Service) Import(in *cfn.ImportStacksToStackSetInput, token engine.Token) (*Operation, error) {
	set, err := s.active(*in.StackSetName)
	if err != nil {
		return nil, err
	}
	if earlier, err := set.startedBy(token); earlier != nil || err != nil {
		return earlier, err
	}
	ids, err := s.stacksToImport(in)
	if err != nil {
		return nil, err
	}
	op, idAt := &Operation{Action: types.StackSetOperationActionCreate, token: token}, map[Place]string{}
	for _, id := range distinct(ids) {
		stack, err := s.findStack(id)
		if err != nil {
			return nil, err
		}
		if idAt[stack.Place] != "" || set.existing(stack.Place).ownsOtherThan(id) {
			return nil, placeTaken(stack.Place)
		}
		op.places, idAt[stack.Place] = append(op.places, stack.Place), id
	}
	if err := set.checkRoom(op.places); err != nil {
		return nil, err
	}
	op.begin = func(op *Operation) { op.addResults(set.existingOrNew) }
	op.work = func(_ *sim.Task, op *Operation, result *Result) outcome {
		if result.instance.ownsOtherThan(idAt[result.Place]) { // an operation ahead in the queue made it
			return outcomeOf(placeTaken(result.Place), types.StackInstanceDetailedStatusFailed)
		}
		return outcomeOf(s.importStack(op, result, idAt[result.Place]), types.StackInstanceDetailedStatusFailedImport)
	}
	return s.submit(set, op, in.OperationPreferences)
}

func (i *Instance) ownsOtherThan(stackID string) bool {
	return i != nil && i.owned && i.StackID != stackID
}

func placeTaken(place Place) error {
	return apierr.Validation("A StackSet can have only one stack in account %s and region %s", place.Account, place.Region)
}

func (s *Service) stacksToImport(in *cfn.ImportStacksToStackSetInput) (ids []string, err error) {
	ids, limit := in.StackIds, maxImportsInline
	switch {
	case len(in.OrganizationalUnitIds) > 0:
		return nil, errUnits()
	case (len(ids) > 0) == (in.StackIdsUrl != nil):
		return nil, apierr.Validation("Exactly one of StackIds or StackIdsUrl must be specified")
	case in.StackIdsUrl != nil:
		limit = maxImportsInFile
		if ids, err = s.readList("StackIdsUrl", *in.StackIdsUrl); err == nil && len(ids) == 0 {
			err = apierr.Validation("The file at StackIdsUrl names no stack")
		}
	}
	if len(ids) > limit {
		return nil, apierr.New("LimitExceededException", "At most %d stacks can be imported at a time", limit)
	}
	return ids, err
}

// importStack turns the stack's own values, where they are not the set's, into overrides.
func (s *Service) importStack(op *Operation, result *Result, id string) error {
	settings, setARN := op.settings, op.set.ARN
	var own values
	result.instance.StackID = id
	err := s.workIn(op, result, func(there *Service) (err error) {
		own, err = there.handOver(id, setARN, settings)
		return err
	})
	if err == nil {
		maps.DeleteFunc(own, func(key, value string) bool { return settings.values[key] == value })
		result.instance.overrides, result.instance.owned = own, true
	}
	return err
}

// handOver makes one of this region's stacks a member of a set, and returns its parameters.
func (s *Service) handOver(id, setARN string, settings *Settings) (values, error) {
	found, err := s.existingStack(id)
	if err != nil {
		return nil, err
	}
	switch stack, owner := s.Engine.Stack(id), s.members[id]; {
	case owner != "" && owner != setARN:
		return nil, fmt.Errorf("Stack %s already belongs to StackSet %s", id, owner)
	case stack.Parent != nil:
		return nil, fmt.Errorf("Stack %s is a nested stack", id)
	case stack.CheckUpdate(engine.Options{}) != nil:
		return nil, fmt.Errorf("Stack %s is in %s state and can not be imported", id, stack.Status())
	case slices.ContainsFunc(settings.declared, func(p template.Parameter) bool { return p.NoEcho }):
		return nil, errors.New("A stack with NoEcho parameters can not be imported")
	case !sameTemplate(found.body, settings.Body):
		return nil, errors.New("The template of the stack does not match the template of the StackSet")
	}
	s.members[id] = setARN
	return found.values, nil
}

// sameTemplate compares two valid templates whatever their format, and the order of their members.
func sameTemplate(a, b string) bool {
	plain := func(body string) any {
		document, _ := template.Parse(body)
		return eval.Plain(document, eval.Symbol)
	}
	return a == b || reflect.DeepEqual(plain(a), plain(b))
}
