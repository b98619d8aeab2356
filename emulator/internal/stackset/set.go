package stackset

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"
	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Set is one stack set. Only this package writes to it.
type Set struct {
	*Settings
	ID, Name, ARN string
	// Serial is greater for a set that was made later.
	Serial  int
	Deleted bool
	// Managed says that an operation which conflicts with another waits for it, and is not refused.
	Managed bool
	// LastDetection is the latest detection of drift that has ended, or nil.
	LastDetection *Operation

	// token is that of the call that made the set, and modified says that it has been updated since.
	token    engine.Token
	modified bool

	instances map[Place]*Instance
	sorted    []*Instance // nil when an instance has come or gone

	operations []*Operation // oldest first
	byID       map[string]*Operation
	queued     []*Operation
	running    []*Operation
	started    int
}

// Create makes a set with no instances.
func (s *Service) Create(in *cfn.CreateStackSetInput, token engine.Token) (*Set, error) {
	if err := checkSelfManaged(in.PermissionModel, in.AutoDeployment); err != nil {
		return nil, err
	}
	settings, err := s.firstSettings(in)
	if err != nil {
		return nil, err
	}
	name := *in.StackSetName
	switch taken := s.byName[name]; {
	case taken != nil:
		return taken, taken.checkRetry(token)
	case len(s.byName) >= maxSets:
		return nil, apierr.New("LimitExceededException", "Limit of %d stack sets has been exceeded", maxSets)
	}
	s.made++
	set := &Set{
		Settings: settings, ID: name + ":" + s.env.IDs.UUID(), Name: name, Serial: s.made, token: token,
		Managed:   in.ManagedExecution != nil && aws.ToBool(in.ManagedExecution.Active),
		instances: map[Place]*Instance{}, byID: map[string]*Operation{},
	}
	set.ARN = s.env.ARN("cloudformation", "stackset/"+set.ID)
	s.byID[set.ID], s.byName[name] = set, set
	return set, nil
}

func checkSelfManaged(model types.PermissionModels, auto *types.AutoDeployment) error {
	switch {
	case model == types.PermissionModelsServiceManaged:
		return definition.ErrServiceManaged()
	case auto != nil:
		return apierr.Validation("AutoDeployment is not supported in the SELF_MANAGED permission model")
	}
	return nil
}

// checkRetry refuses a second create of the same name, unless it repeats the first.
func (set *Set) checkRetry(token engine.Token) error {
	switch {
	case token.Text == "" || token != set.token:
		return conflict("NameAlreadyExistsException", "StackSet %s already exists", set.Name)
	case set.modified:
		return conflict("CreatedButModifiedException", "StackSet %s was created by this request, and has been modified since", set.Name)
	}
	return nil
}

// Update gives a set new settings, and brings its instances, or some of them, up to date.
func (s *Service) Update(in *cfn.UpdateStackSetInput, token engine.Token) (*Operation, error) {
	set, err := s.active(*in.StackSetName)
	if err != nil {
		return nil, err
	}
	if earlier, err := set.startedBy(token); earlier != nil || err != nil {
		return earlier, err
	}
	if err := checkSelfManaged(in.PermissionModel, in.AutoDeployment); err != nil {
		return nil, err
	}
	var places []Place
	if len(in.Accounts)+len(in.Regions) > 0 || in.DeploymentTargets != nil {
		if places, err = s.places(in.Accounts, in.DeploymentTargets, in.Regions); err != nil {
			return nil, err
		}
	}
	settings, err := s.nextSettings(set.latestSettings(), in)
	if err != nil {
		return nil, err
	}
	managed, err := set.nextManaged(in.ManagedExecution)
	if err := cmp.Or(err, set.checkInstancesExist(places)); err != nil {
		return nil, err
	}
	outdates := !aws.ToBool(in.UsePreviousTemplate) || in.Parameters != nil
	op, err := s.submit(set, &Operation{
		Action: types.StackSetOperationActionUpdate, token: token, wholeSet: true, places: places, settings: settings,
		work: s.deployWork(nil), begin: func(op *Operation) { set.beginUpdate(op, outdates) },
	}, in.OperationPreferences)
	if err == nil {
		set.Managed, set.modified = managed, true
	}
	return op, err
}

// latestSettings are those that the set will have once its queue has run.
func (set *Set) latestSettings() *Settings {
	latest := set.Settings
	for _, op := range set.queued {
		latest = cmp.Or(op.settings, latest)
	}
	return latest
}

func (set *Set) nextManaged(execution *types.ManagedExecution) (bool, error) {
	if execution == nil || aws.ToBool(execution.Active) == set.Managed {
		return set.Managed, nil
	}
	return !set.Managed, set.checkIdle()
}

// beginUpdate changes the set, whatever then becomes of the operation.
func (set *Set) beginUpdate(op *Operation, outdates bool) {
	set.Settings = op.settings
	all := op.places == nil
	for _, instance := range set.Instances() {
		if instance.Status == types.StackInstanceStatusInoperable {
			continue
		}
		if outdates {
			instance.mark(types.StackInstanceDetailedStatusPending, "")
		}
		if all {
			op.places = append(op.places, instance.Place)
		}
	}
	op.addResults(func(place Place) *Instance {
		if instance := set.instances[place]; instance != nil && instance.Status != types.StackInstanceStatusInoperable {
			return instance
		}
		return nil
	})
}

// Delete removes a set that has no instances.
func (s *Service) Delete(nameOrID string) error {
	set, err := s.active(nameOrID)
	if err != nil {
		return err
	}
	if err := set.checkIdle(); err != nil {
		return err
	}
	if len(set.instances) > 0 {
		return conflict("StackSetNotEmptyException", "StackSet is not empty")
	}
	set.Deleted = true
	delete(s.byName, set.Name)
	if s.deleted = append(s.deleted, set); len(s.deleted) > maxRemembered {
		delete(s.byID, s.deleted[0].ID)
		s.deleted[0], s.deleted = nil, s.deleted[1:]
	}
	return nil
}
