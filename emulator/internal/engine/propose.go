package engine

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/sim"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

var errNoChanges = errors.New("The submitted information didn't contain changes. " +
	"Submit different information to create a change set.")

// Proposal is what CreateChangeSet asks for.
type Proposal struct {
	Settings
	// Acknowledged are the capabilities in the request itself, without those that the stack keeps.
	Acknowledged        []types.Capability
	Name, Description   string
	Token               Token
	OnStackFailure      types.OnStackFailure
	IncludeNestedStacks bool
	// ToImport is empty unless the change set's type is IMPORT.
	ToImport []types.ResourceToImport
	// ImportExisting imports each resource whose name is taken, in place of creating it.
	ImportExisting    *bool
	DisableValidation bool
	DeploymentMode    types.DeploymentMode
	DeploymentConfig  *types.DeploymentConfig
}

// Review makes an empty stack for a change set that will create it.
func (e *Engine) Review(name, id string) (*Stack, error) { return e.review(name, id, nil) }

func (e *Engine) review(name, id string, parent *Stack) (*Stack, error) {
	s, err := e.addStack(name, id, parent)
	if err == nil {
		e.transition(s, reviewInProgress, userInitiated)
	}
	return s, err
}

// Propose makes a change set. The same request with the same token gives the same one again.
func (e *Engine) Propose(s *Stack, proposal Proposal) (*ChangeSet, error) {
	if existing := s.ChangeSetNamed(proposal.Name); existing != nil && !existing.executed() {
		if proposal.Token.Text != "" && existing.Token == proposal.Token {
			return existing, nil
		}
		return nil, existing.nameInUse(proposal)
	}
	s.nestedResources = 0
	c := e.addChangeSet(s, proposal, nil)
	c.pending = true
	e.scheduler.Go(func(t *sim.Task) {
		c.failure = e.assess(c)
		if c.failure == nil && c.changesNothing() {
			c.failure = errNoChanges
			if c.Definition.HasTransform {
				c.failure = errNoUpdates // as users of SAM report
			}
		}
		t.Step()
		c.pending = false
		c.Operation.end(c.failure == nil, t.Now())
	})
	return c, nil
}

// nameInUse says, as AWS does, how a second request under a change set's name differs from the first.
func (c *ChangeSet) nameInUse(second Proposal) error {
	var attribute string
	switch {
	case c.Token.Text != second.Token.Text:
		attribute = "ClientToken"
	case c.Definition.Body != second.Definition.Body:
		attribute = "Template"
	case !reflect.DeepEqual(c.Definition.Parameters, second.Definition.Parameters):
		attribute = "Parameters"
	default:
		return apierr.New("AlreadyExistsException", "ChangeSet [%s] already exists", c.Name)
	}
	return apierr.New("AlreadyExistsException",
		"ChangeSet %s cannot be created due to a mismatch with existing attribute %s", c.Name, attribute)
}

func (e *Engine) addChangeSet(s *Stack, proposal Proposal, parent *ChangeSet) *ChangeSet {
	c := &ChangeSet{
		Proposal: proposal, Stack: s, Parent: parent, execution: types.ExecutionStatusAvailable,
		ID:        e.env.ARN("cloudformation", "changeSet/"+proposal.Name+"/"+e.env.IDs.UUID()),
		Operation: e.newOperation(types.OperationTypeCreateChangeset, proposal.Token),
	}
	s.changeSets = append(s.changeSets, c)
	e.changeSets[c.ID] = c
	return c
}

// assess plans and validates a change set, and returns why it fails.
func (e *Engine) assess(c *ChangeSet) (err error) {
	defer recoverInto(&err)
	if c.Definition.Deferred != nil {
		return c.Definition.Deferred
	}
	c.Plan = e.planChangeSet(c)
	if err := e.findImports(c); err != nil {
		return err
	}
	if !c.DisableValidation {
		blocking := e.validate(c.Stack, c.Definition, c.Plan)
		c.Operation.Findings = slices.Concat(blocking, e.warnings(c.Stack, c.Plan))
		if len(blocking) > 0 {
			return failedChecks(blocking)
		}
	}
	if c.IncludeNestedStacks {
		return e.assessChildren(c)
	}
	return nil
}

func (e *Engine) findImports(c *ChangeSet) error {
	switch {
	case c.isImport():
		return e.importListed(c)
	case c.importsExisting():
		return e.importExisting(c.Stack, c.Settings, c.Plan)
	}
	return nil
}

func (c *ChangeSet) isImport() bool { return len(c.ToImport) > 0 }

func (c *ChangeSet) importsExisting() bool { return aws.ToBool(c.Root().ImportExisting) }

func failedChecks(findings []Finding) error {
	var hooks []string
	for _, finding := range findings {
		hook := "AWS::EarlyValidation::PropertyValidation"
		if finding.Check == nameConflictCheck {
			hook = "AWS::EarlyValidation::ResourceExistenceCheck"
		}
		if !slices.Contains(hooks, hook) {
			hooks = append(hooks, hook)
		}
	}
	return errors.New("The following hook(s)/validation failed: [" + strings.Join(hooks, ", ") + "]. To troubleshoot " +
		"Early Validation errors, use the DescribeEvents API for detailed failure information.")
}
