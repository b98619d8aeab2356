package stackset

import (
	"cmp"
	"maps"
	"slices"

	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
)

// Instance is one account and region that a set deploys to. It has no stack until a create has succeeded there.
type Instance struct {
	Place
	// StackID is empty until a stack has been begun. It stays after a failed create has deleted the stack.
	StackID       string
	Status        types.StackInstanceStatus
	Detail        types.StackInstanceDetailedStatus
	Reason        string
	LastOperation string
	// Drift is what the latest detection found, or nil.
	Drift *Drift

	overrides values
	// owned says that StackID is the set's to update and delete: not a failed create's or a failed import's.
	owned bool
}

// mark sets the detailed status, from which the status follows.
func (i *Instance) mark(detail types.StackInstanceDetailedStatus, reason string) {
	i.Detail, i.Reason = detail, reason
	switch detail {
	case types.StackInstanceDetailedStatusSucceeded:
		i.Status = types.StackInstanceStatusCurrent
	case types.StackInstanceDetailedStatusInoperable, types.StackInstanceDetailedStatusFailedImport:
		i.Status = types.StackInstanceStatusInoperable
	default:
		i.Status = types.StackInstanceStatusOutdated
	}
}

// Instance finds the instance in a place.
func (set *Set) Instance(place Place) (*Instance, error) {
	if instance := set.instances[place]; instance != nil {
		return instance, nil
	}
	return nil, notFound("StackInstanceNotFoundException", "Stack instance with [%s, %s] for stack set %s not found", place.Account, place.Region, set.ID)
}

// Instances lists the instances in the order of their places' keys.
func (set *Set) Instances() []*Instance {
	if set.sorted == nil {
		set.sorted = slices.SortedFunc(maps.Values(set.instances), func(a, b *Instance) int {
			return cmp.Or(cmp.Compare(a.Account, b.Account), cmp.Compare(a.Region, b.Region))
		})
	}
	return set.sorted
}

// Overrides lists an instance's overrides as AWS shows them.
func (set *Set) Overrides(instance *Instance) []types.Parameter { return set.show(instance.overrides) }

func (set *Set) existing(place Place) *Instance { return set.instances[place] }

func (set *Set) existingOrNew(place Place) *Instance {
	if set.instances[place] == nil {
		set.instances[place], set.sorted = &Instance{Place: place}, nil
	}
	return set.instances[place]
}

func (set *Set) drop(instance *Instance) {
	delete(set.instances, instance.Place)
	set.sorted = nil
}

// checkInstancesExist refuses a place that has no instance, unless operations are queued, which may be about to make it.
func (set *Set) checkInstancesExist(places []Place) error {
	for _, place := range places {
		if _, err := set.Instance(place); err != nil && len(set.queued) == 0 {
			return err
		}
	}
	return nil
}

func (set *Set) checkRoom(places []Place) error {
	total := len(set.instances)
	for _, place := range places {
		if set.instances[place] == nil {
			total++
		}
	}
	if total > maxInstances {
		return tooManyInstances()
	}
	return nil
}

// instancesRequest is what the three calls on instances have in common.
type instancesRequest struct {
	set               *string
	accounts, regions []string
	targets           *types.DeploymentTargets
	preferences       *types.StackSetOperationPreferences
	token             engine.Token
}

// operateOnInstances starts the operation that plan makes for the request's places.
func (s *Service) operateOnInstances(r instancesRequest, plan func(*Set, []Place) (*Operation, error)) (*Operation, error) {
	set, err := s.active(*r.set)
	if err != nil {
		return nil, err
	}
	if earlier, err := set.startedBy(r.token); earlier != nil || err != nil {
		return earlier, err
	}
	places, err := s.places(r.accounts, r.targets, r.regions)
	if err != nil {
		return nil, err
	}
	op, err := plan(set, places)
	if err != nil {
		return nil, err
	}
	op.token = r.token
	return s.submit(set, op, r.preferences)
}

// CreateInstances adds instances. One that is already there is brought up to date.
func (s *Service) CreateInstances(in *cfn.CreateStackInstancesInput, token engine.Token) (*Operation, error) {
	return s.operateOnInstances(instancesRequest{in.StackSetName, in.Accounts, in.Regions, in.DeploymentTargets, in.OperationPreferences, token},
		func(set *Set, places []Place) (*Operation, error) {
			return s.planCreate(set, places, in.ParameterOverrides)
		})
}

func (s *Service) planCreate(set *Set, places []Place, overrides []types.Parameter) (*Operation, error) {
	return &Operation{
		Action: types.StackSetOperationActionCreate, places: places, work: s.deployWork(overrides),
		begin: func(op *Operation) { op.addResults(set.existingOrNew) },
	}, cmp.Or(set.checkRoom(places), set.latestSettings().checkParameters(overrides))
}

// UpdateInstances gives instances new overrides, and brings them up to date.
func (s *Service) UpdateInstances(in *cfn.UpdateStackInstancesInput, token engine.Token) (*Operation, error) {
	return s.operateOnInstances(instancesRequest{in.StackSetName, in.Accounts, in.Regions, in.DeploymentTargets, in.OperationPreferences, token},
		func(set *Set, places []Place) (*Operation, error) {
			return s.planUpdate(set, places, in.ParameterOverrides)
		})
}

func (s *Service) planUpdate(set *Set, places []Place, overrides []types.Parameter) (*Operation, error) {
	return &Operation{
		Action: types.StackSetOperationActionUpdate, places: places, work: s.deployWork(overrides),
		begin: func(op *Operation) { op.addResults(set.existing) },
	}, cmp.Or(set.checkInstancesExist(places), set.latestSettings().checkParameters(overrides))
}

// DeleteInstances removes instances, with their stacks or without. A place that has none is passed over.
func (s *Service) DeleteInstances(in *cfn.DeleteStackInstancesInput, token engine.Token) (*Operation, error) {
	return s.operateOnInstances(instancesRequest{in.StackSetName, in.Accounts, in.Regions, in.DeploymentTargets, in.OperationPreferences, token},
		func(set *Set, places []Place) (*Operation, error) {
			return s.planDelete(set, places, *in.RetainStacks), nil
		})
}

func (s *Service) planDelete(set *Set, places []Place, retain bool) *Operation {
	return &Operation{
		Action: types.StackSetOperationActionDelete, places: places, RetainStacks: &retain, work: s.removeWork,
		begin: func(op *Operation) { op.addResults(set.existing) },
	}
}
