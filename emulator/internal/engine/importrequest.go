package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// CheckImportable returns AWS's refusal if the stack's status allows no import.
func (s *Stack) CheckImportable() error {
	if !s.isStable() && !s.is(reviewInProgress) {
		return s.cannotUpdate()
	}
	return nil
}

// CheckImport returns what AWS refuses of an IMPORT change set at the call, which is all that the
// request and the stack show. The stack is nil if it has yet to be made. The definition must have no
// deferred error, which fails the change set instead.
func (e *Engine) CheckImport(s *Stack, settings Settings, resources []types.ResourceToImport) error {
	s, def := cmp.Or(s, &Stack{}), settings.Definition
	if err := e.checkListed(s, def, resources); err != nil {
		return err
	}
	if changed := s.changedBesideResources(settings); changed != nil {
		return apierr.Validation("As part of the import operation, you cannot modify or add %s", template.Bracket(changed))
	}
	steps := e.plan(s, def)
	steps.SkipVisits()
	var unlisted, modified []string
	for _, step := range steps.Steps {
		switch {
		case step.Kind == plan.Keep:
		case step.Kind != plan.Create:
			modified = append(modified, step.LogicalID)
		case !slices.ContainsFunc(resources, func(r types.ResourceToImport) bool { return *r.LogicalResourceId == step.LogicalID }):
			unlisted = append(unlisted, step.LogicalID)
		}
	}
	switch {
	case unlisted != nil:
		return apierr.Validation("Resources %s is missing from ResourceToImport list", template.Bracket(unlisted))
	case modified != nil:
		return apierr.Validation("You have modified resources %s in your template that are not being imported. "+
			"Update, create or delete operations cannot be executed during import operations.", template.Bracket(modified))
	}
	return nil
}

// checkListed holds each entry of ResourcesToImport against its declaration and its type.
func (e *Engine) checkListed(s *Stack, def *definition.Definition, resources []types.ResourceToImport) error {
	var unsupported, unprotected []string
	seen := map[string]bool{}
	for _, r := range resources {
		id := *r.LogicalResourceId
		declared := def.Resources[id]
		switch {
		case seen[id]:
			return apierr.Validation("Resource [%s] is listed more than once in ResourcesToImport", id)
		case declared == nil:
			return apierr.Validation("Resource [%s] in ResourcesToImport is not in the template", id)
		case s.Resources[id] != nil:
			return apierr.Validation("Resource [%s] in ResourcesToImport is already in the stack", id)
		case declared.Type != *r.ResourceType:
			return apierr.Validation("Resource [%s] has the type %s in ResourcesToImport and %s in the template", id, *r.ResourceType, declared.Type)
		}
		seen[id] = true
		switch t, _ := e.dispatcherFor(def).Schema(declared.Type); {
		case def.StandIns:
		case !t.Importable():
			unsupported = append(unsupported, t.Name)
		case !slices.Equal(slices.Sorted(maps.Keys(r.ResourceIdentifier)), slices.Sorted(slices.Values(t.PrimaryIdentifier))):
			return apierr.Validation("Invalid resource identifier for resource type %s. Expected %s", t.Name, template.Bracket(t.PrimaryIdentifier))
		}
		if declared.DeletionPolicy == "" {
			unprotected = append(unprotected, id)
		}
	}
	slices.Sort(unsupported)
	switch {
	case unsupported != nil:
		return apierr.Validation("ResourceTypes %s are not supported for Import", template.Bracket(slices.Compact(unsupported)))
	case unprotected != nil:
		return apierr.Validation("The following resources to import %s must have DeletionPolicy attribute specified in the template.",
			template.Bracket(unprotected))
	}
	return nil
}

// changedBesideResources names what an import may not change, and would. A new stack has none of it.
func (s *Stack) changedBesideResources(settings Settings) (changed []string) {
	if s.RoleARN != settings.RoleARN {
		changed = append(changed, "RoleArn")
	}
	if !cmp.Or(s.Definition, &definition.Definition{}).SameOutputs(settings.Definition) {
		changed = append(changed, "Outputs")
	}
	if !maps.Equal(s.tagMap(), settings.tagMap()) {
		changed = append(changed, "Tags")
	}
	return changed
}
