package engine

import (
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

// The checks of pre-deployment validation.
const (
	propertyCheck     = "PROPERTY_VALIDATION"
	nameConflictCheck = "NAME_CONFLICT_VALIDATION"
	emptyBucketCheck  = "BUCKET_EMPTINESS_VALIDATION"
)

// Finding is one thing that pre-deployment validation found.
type Finding struct {
	ID              string
	LogicalID, Type string
	Check           string
	Path, Reason    string
	Mode            types.HookFailureMode
}

// validationFailure is the number of findings that stopped an operation.
type validationFailure int

func (n validationFailure) Error() string {
	return fmt.Sprintf("Validation failed with %d error(s). Call DescribeEvents to retrieve the full list of issues "+
		"with resource and property details, resolve each error, then retry the operation.", int(n))
}

// validate returns what blocks a plan: properties that break their schema, and names that are taken.
func (e *Engine) validate(s *Stack, def *definition.Definition, steps plan.Plan) []Finding {
	var findings []Finding
	for _, step := range steps.Steps {
		if !step.Deploys() || def.StandIns {
			continue
		}
		if schema, known := e.dispatcher.Schema(step.Type); known {
			for _, problem := range schema.Check(step.Properties) {
				findings = append(findings, e.finding(step, propertyCheck, "/Properties"+problem.Path, problem.Reason))
			}
		}
		request := provider.Request{
			StackName: s.Name, StackID: s.ID, LogicalID: step.LogicalID, Type: step.Type,
			Properties: step.Properties, StackTags: def.Tags,
		}
		name, current := e.dispatcher.CustomName(request), s.Resources[step.LogicalID]
		needsName := current == nil || current.PhysicalID == "" ||
			step.Replacement == plan.ReplaceYes && current.customName != name
		if name != "" && needsName && step.Kind != plan.Import && e.nameTaken(step.Type, name) {
			findings = append(findings, e.finding(step, nameConflictCheck, "", provider.AlreadyExists(step.Type, name).Message))
		}
	}
	return findings
}

// warnings are the checks that run only for a change set, and do not block it.
func (e *Engine) warnings(s *Stack, steps plan.Plan) []Finding {
	var findings []Finding
	for _, step := range steps.Steps {
		res := s.Resources[step.LogicalID]
		if step.Kind != plan.Delete || step.Type != "AWS::S3::Bucket" ||
			strings.HasPrefix(res.Resolved.DeletionPolicy, "Retain") || !e.services.HoldsObjects(res.PhysicalID) {
			continue
		}
		warning := e.finding(step, emptyBucketCheck, "",
			fmt.Sprintf("The bucket '%s' is not empty. You must either delete all objects and versions or use the "+
				"deletion policy to retain it, otherwise the delete operation will fail.", res.PhysicalID))
		warning.Mode = types.HookFailureModeWarn
		findings = append(findings, warning)
	}
	return findings
}

// finding takes a path within the resource.
func (e *Engine) finding(step *plan.Step, check, path, reason string) Finding {
	return Finding{
		ID: e.env.IDs.UUID(), LogicalID: step.LogicalID, Type: step.Type,
		Check: check, Path: "/Resources/" + step.LogicalID + path, Reason: step.Redact(reason), Mode: types.HookFailureModeFail,
	}
}

// checkProperties catches, at the resource, what validation was not asked to or could not yet know.
func (j *job) checkProperties() error {
	res := j.resource
	schema, known := j.dispatcher().Schema(res.Type)
	if !known {
		return fmt.Errorf("Unrecognized resource types: [%s]", res.Type)
	}
	problems := j.dispatcher().Problems(schema, j.want.Properties)
	if problems == nil {
		return nil
	}
	var reasons []string
	heading := "Properties validation failed for resource " + res.LogicalID + " with message:\n"
	for _, problem := range problems {
		reason := problem.Reason
		if problem.Missing != "" { // the only record of this case has an older wording
			heading, reason = "Property validation failure: ", "The property {"+problem.Path+"/"+problem.Missing+"} is required"
		}
		reasons = append(reasons, reason)
	}
	return fmt.Errorf("%s[%s]", heading, strings.Join(reasons, ", "))
}

func (e *Engine) nameTaken(typeName, name string) bool {
	_, err := e.dispatcher.Read(provider.Request{Type: typeName, Identifier: name})
	return err == nil
}
