package api

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/drift"
	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
)

const propertiesPath = "/Properties"

// describeChanges lists a change set's changes, with what a drift-aware one adds to them.
func describeChanges(c *engine.ChangeSet, withValues bool) []types.Change {
	changes := c.Plan.Describe(withValues)
	if c.Actual == nil {
		return changes
	}
	wanted := map[string]map[string]any{}
	for _, step := range c.Plan.Steps {
		wanted[step.LogicalID] = step.Properties
	}
	changes = withSynced(changes, c)
	for _, change := range changes {
		rc := change.ResourceChange
		switch actual := c.Actual.Resources[*rc.LogicalResourceId]; {
		case actual != nil:
			describeActual(rc, actual, withValues)
			markSynced(rc, actual, wanted[*rc.LogicalResourceId], withValues)
		case rc.Action != types.ChangeActionAdd && rc.Action != types.ChangeActionImport:
			rc.ResourceDriftStatus = types.StackResourceDriftStatusUnsupported
			for _, detail := range rc.Details {
				describeSources(detail.Target, types.BeforeValueFromPreviousDeploymentState)
			}
		}
	}
	return changes
}

// withSynced adds the resources that the view with values leaves out, since the template gives them the values that they have.
func withSynced(changes []types.Change, c *engine.ChangeSet) []types.Change {
	listed := map[string]bool{}
	for _, change := range changes {
		listed[*change.ResourceChange.LogicalResourceId] = true
	}
	for id, actual := range c.Actual.Resources {
		if !listed[id] && len(actual.FromActual) > 0 {
			changes = append(changes, types.Change{Type: types.ChangeTypeResource, ResourceChange: &types.ResourceChange{
				Action: types.ChangeActionModify, LogicalResourceId: &actual.LogicalID, PhysicalResourceId: &actual.PhysicalID,
				ResourceType: &actual.Type, Replacement: types.ReplacementFalse, Scope: []types.ResourceAttribute{types.ResourceAttributeProperties},
			}})
		}
	}
	slices.SortFunc(changes, func(a, b types.Change) int {
		return strings.Compare(*a.ResourceChange.LogicalResourceId, *b.ResourceChange.LogicalResourceId)
	})
	return changes
}

func describeActual(rc *types.ResourceChange, actual *engine.ActualResource, withValues bool) {
	rc.ResourceDriftStatus = actual.Status
	ignore := func(paths []string, reason types.DriftIgnoredReason) {
		for _, path := range paths {
			rc.ResourceDriftIgnoredAttributes = append(rc.ResourceDriftIgnoredAttributes,
				types.ResourceDriftIgnoredAttribute{Path: new(propertiesPath + path), Reason: reason})
		}
	}
	ignore(actual.WriteOnly, types.DriftIgnoredReasonWriteOnlyProperty)
	ignore(actual.Secret, types.DriftIgnoredReasonSensitiveProperty)
	if withValues {
		rc.PreviousDeploymentContext = documentText(map[string]any{"Properties": actual.Previous.Shown})
	}
	for _, detail := range rc.Details {
		describeTarget(detail.Target, actual)
	}
}

func describeTarget(target *types.ResourceTargetDefinition, actual *engine.ActualResource) {
	name := aws.ToString(target.Name)
	if _, compared := actual.Expected[name]; !compared && !actual.FromActual[name] {
		describeSources(target, types.BeforeValueFromPreviousDeploymentState)
		return
	}
	describeSources(target, types.BeforeValueFromActualState)
	if target.Path == nil || !actual.FromActual[name] {
		return
	}
	previous := valueText(drift.At(actual.Previous.Shown, strings.TrimPrefix(*target.Path, propertiesPath)))
	if aws.ToString(previous) != aws.ToString(target.BeforeValue) || aws.ToString(previous) == drift.Mask {
		target.Drift = &types.LiveResourceDrift{PreviousValue: previous, ActualValue: target.BeforeValue, DriftDetectionTimestamp: &actual.Checked}
	}
}

func describeSources(target *types.ResourceTargetDefinition, before types.BeforeValueFrom) {
	if target.BeforeValue != nil {
		target.BeforeValueFrom = before
	}
	if target.AfterValue != nil {
		target.AfterValueFrom = types.AfterValueFromTemplate
	}
}

// markSynced describes each property to which the template gives the value that it actually has.
// A resource with no other change is not touched.
func markSynced(rc *types.ResourceChange, actual *engine.ActualResource, wanted map[string]any, withValues bool) {
	if rc.Action != types.ChangeActionModify {
		return
	}
	var synced []types.ResourceChangeDetail
	for _, name := range slices.Sorted(maps.Keys(actual.FromActual)) {
		if !reflect.DeepEqual(actual.Resolved.Properties[name], wanted[name]) {
			continue
		}
		rc.Details = slices.DeleteFunc(rc.Details, func(d types.ResourceChangeDetail) bool { return aws.ToString(d.Target.Name) == name })
		target := &types.ResourceTargetDefinition{
			Attribute: types.ResourceAttributeProperties, Name: &name, RequiresRecreation: types.RequiresRecreationNever,
			AttributeChangeType: types.AttributeChangeTypeSyncWithActual,
		}
		if value := valueText(actual.Resolved.Shown[name]); withValues {
			target.Path, target.BeforeValue, target.AfterValue = new(propertiesPath+"/"+name), value, value
			describeTarget(target, actual)
		}
		synced = append(synced, types.ResourceChangeDetail{Target: target, ChangeSource: types.ChangeSourceNoModification, Evaluation: types.EvaluationTypeStatic})
	}
	if len(rc.Details) == 0 && synced != nil {
		rc.Action = types.ChangeActionSyncWithActual
	}
	rc.Details = append(present(rc.Details), synced...)
}

func valueText(value any) *string {
	if value == nil {
		return nil
	}
	return new(drift.Text(value))
}
