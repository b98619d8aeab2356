package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// importListed makes an import of the step of each resource that an IMPORT change set lists.
func (e *Engine) importListed(c *ChangeSet) error {
	c.Plan.SkipVisits()
	claimed := map[provider.Key]string{}
	for _, step := range c.Plan.Steps {
		i := slices.IndexFunc(c.ToImport, func(r types.ResourceToImport) bool { return *r.LogicalResourceId == step.LogicalID })
		if i < 0 {
			continue
		}
		identifier := identify(e.dispatcherFor(c.Definition), step.Type, c.ToImport[i].ResourceIdentifier)
		found, err := e.findToImport(c.Stack, c.Settings, step.Type, identifier, step.Properties)
		if err != nil {
			return err
		}
		key := provider.Key{Type: step.Type, ID: found.Identifier}
		if first := claimed[key]; first != "" {
			return fmt.Errorf("%s cannot be imported as both %s and %s", identifier, first, step.LogicalID)
		}
		claimed[key] = step.LogicalID
		step.Import(found.Identifier, found.PhysicalID)
	}
	return nil
}

// identify gives the identifier that the values of a type's primary identifier stand for. They are
// usually the identifier itself, but the emulator holds some resources under another of their names.
func identify(d Dispatcher, typeName string, values map[string]string) string {
	members := slices.Sorted(maps.Keys(values))
	if t, known := d.Schema(typeName); known && len(t.PrimaryIdentifier) == len(members) {
		members = t.PrimaryIdentifier
	}
	parts := make([]string, len(members))
	for i, member := range members {
		parts[i] = values[member]
	}
	joined := strings.Join(parts, "|")
	if _, err := d.Read(provider.Request{Type: typeName, Identifier: joined}); err == nil {
		return joined
	}
	for _, identifier := range d.List(provider.Request{Type: typeName}) {
		held, _ := d.Read(provider.Request{Type: typeName, Identifier: identifier})
		differs := func(member string) bool {
			return held.Attributes[member] != values[member] && held.Properties[member] != values[member]
		}
		if held.PhysicalID == joined || !slices.ContainsFunc(members, differs) {
			return identifier
		}
	}
	return joined
}

// findToImport reads a resource that a stack is to take in, which must exist and be in no stack.
func (e *Engine) findToImport(s *Stack, settings Settings, typeName, identifier string, properties map[string]any) (provider.Resource, error) {
	made := provider.Resource{Identifier: identifier, PhysicalID: identifier}
	if typeName == stackType {
		return made, e.checkNestable(s, settings, identifier, properties)
	}
	if settings.Definition.StandIns {
		return made, nil
	}
	found, err := e.dispatcher.Read(provider.Request{Type: typeName, Identifier: identifier})
	if err != nil {
		return found, notFound(typeName, identifier)
	}
	if holder := e.holderOf(typeName, found); holder != nil {
		return found, fmt.Errorf("%s already exists in stack %s", identifier, holder.ID)
	}
	return found, nil
}

// notFound has a handler's words, but is the engine's own error: it gets no request token or code.
func notFound(typeName, identifier string) error {
	return errors.New(provider.NotFoundMessage(typeName, identifier))
}

// holderOf returns the stack that answers for a resource, or nil.
func (e *Engine) holderOf(typeName string, resource provider.Resource) *Stack {
	if e.held[provider.Key{Type: typeName, ID: resource.PhysicalID}] == 0 {
		return nil
	}
	for _, s := range e.Stacks() {
		for _, res := range s.Resources {
			for ; res != nil; res = res.twin {
				if res.Type == typeName && res.Identifier == resource.Identifier && !res.gone() {
					return s
				}
			}
		}
	}
	return nil
}

// importExisting makes an import of each step that would create a resource under a name that is taken.
func (e *Engine) importExisting(s *Stack, settings Settings, steps plan.Plan) error {
	def := settings.Definition
	var unprotected []string
	for _, step := range steps.Steps {
		t, known := e.dispatcherFor(def).Schema(step.Type)
		if step.Kind != plan.Create || !known || !namedByTemplate(t) {
			continue
		}
		name := e.dispatcher.CustomName(provider.Request{
			StackName: s.Name, StackID: s.ID, LogicalID: step.LogicalID, Type: step.Type, Properties: step.Properties,
		})
		if name == "" || !e.nameTaken(step.Type, name) {
			continue
		}
		found, err := e.findToImport(s, settings, step.Type, name, step.Properties)
		if err != nil {
			return err
		}
		if !retained(def.Resources[step.LogicalID]) {
			unprotected = append(unprotected, step.Redact(fmt.Sprintf("%s ({%s=%s})", step.LogicalID, strings.Join(t.PrimaryIdentifier, "|"), name)))
		}
		step.Import(found.Identifier, found.PhysicalID)
	}
	if unprotected != nil {
		return fmt.Errorf("CloudFormation is attempting to import some resources because they already exist in your account. "+
			"The resources must have the DeletionPolicy attribute set to 'Retain' or 'RetainExceptOnCreate' in the template "+
			"for successful import. The affected resources are %s", strings.Join(unprotected, ", "))
	}
	return nil
}

func retained(declared *definition.Resource) bool {
	return strings.HasPrefix(declared.DeletionPolicy, "Retain")
}

// namedByTemplate reports whether a template can give the whole primary identifier. It cannot give a
// queue's URL or a topic's ARN, so AWS does not import those by their names.
func namedByTemplate(t *schema.Type) bool {
	return t.Importable() && !slices.ContainsFunc(t.PrimaryIdentifier, func(member string) bool {
		_, settable := t.Properties[member]
		return !settable
	})
}

// planChild plans a nested stack's part of an operation, which imports what exists if its root's does.
func (j *job) planChild(child *Stack, settings Settings) (plan.Plan, error) {
	steps := j.engine.planFrom(child, settings.Definition, j.childChangeSet().actualState())
	if !j.options.importExisting {
		return steps, nil
	}
	return steps, j.engine.importExisting(child, settings, steps)
}
