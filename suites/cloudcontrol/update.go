package cloudcontrol

import (
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	. "github.com/onsi/ginkgo/v2"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

var _ = Describe("updating a resource", Area("cloudcontrol"), func() {
	Scenario("a resource that does not exist cannot be patched", func(s *Run) {
		missing := parameter(witness.NewParameter(s))

		s.Snapshot("refusal", s.Refused(facts.ControlResourceMissing, missing.patching(op("replace", "/Value", "second")), "ResourceNotFoundException", Any))
	})

	Scenario("a create-only property cannot be patched", func(s *Run) {
		patch := parameter(newParameter(s)).patching(op("replace", "/Name", s.Name("other")))

		s.Snapshot("refusal", s.Refused(facts.ControlCreateOnly, patch,
			"NotUpdatableException", "Invalid patch update: createOnlyProperties [/properties/Name] cannot be updated"))
	})

	Scenario("a read-only property cannot be patched", func(s *Run) {
		patch := newLogGroup(s).patching(op("replace", "/Arn", "other"))

		s.Snapshot("refusal", s.Refused(facts.ControlReadOnly, patch, invalid, "Invalid patch update: readOnlyProperties [/properties/Arn] cannot be updated"))
	})

	Scenario("a required property cannot be removed", func(s *Run) {
		patch := parameter(newParameter(s)).patching(remove("/Value"))

		s.Snapshot("refusal", s.Refused(facts.ControlValidatesUpdate, patch, invalid, "Model validation failed (#: required key [Value] not found)"))
	})

	Scenario("a write-only property can be added but not replaced", func(s *Run) {
		value := witness.NewParameter(s)
		finish(s, creating(parameterType, Map{"Name": value.Name, "Type": "String", "Value": "v", "AllowedPattern": "[a-z]+"}))

		s.Snapshot("refusal", s.Refused(facts.ControlPatchPathMissing, parameter(value).patching(op("replace", "/AllowedPattern", "[0-9]+")), invalid, Any))

		finish(s, parameter(value).patching(op("add", "/AllowedPattern", "[0-9]+"), op("replace", "/Value", "1")))
		s.Expect(facts.ControlPatchPathMissing, value.Read()).To(Be("1"))
	})

	Scenario("a patch whose test fails changes nothing", func(s *Run) {
		value := newParameter(s)
		ifItHolds := func(expected string) any {
			return parameter(value).patching(op("test", "/Value", expected), op("replace", "/Value", "second"))
		}

		s.Snapshot("refusal", s.Refused(facts.ControlRefusesBadPatch, ifItHolds("other"), Any, Any))

		s.Expect(facts.ControlPatches, value.Read()).To(Be("first"))
		finish(s, ifItHolds("first"))
		s.Expect(facts.ControlPatches, value.Read()).To(Be("second"))
	})

	Scenario("a patch that is not a list of operations is refused", func(s *Run) {
		patch := parameter(newParameter(s)).patching(op("replace", "/Value", "second"))
		finish(s, patch)

		patch.PatchDocument = new(JSON(Map{"Value": "third"}))

		s.Snapshot("refusal", s.Refused(facts.ControlRefusesBadPatch, patch, Any, Any))
	})

	Scenario("a value that the service refuses fails the request, and the resource stays as it was", func(s *Run) {
		value := newParameter(s)

		event := await(s, start(s, parameter(value).patching(op("add", "/AllowedPattern", "[0-9]+"), op("replace", "/Value", "letters"))), "FAILED", facts.ControlHandlerFails)

		s.Expect(facts.ControlHandlerFails, event).To(Have{"Operation": "UPDATE", "ErrorCode": Any})
		s.Expect(facts.ControlHandlerFails, value.Read()).To(Be("first"))
		s.Snapshot("event", event)
	})

	Scenario("the operations of a patch apply in order", func(s *Run) {
		value := newParameter(s)

		first := start(s, parameter(value).patching(
			op("add", "/Tags", Map{"a": "1", "b": "2"}), Map{"op": "copy", "from": "/Value", "path": "/Tags/was"},
			Map{"op": "move", "from": "/Tags/a", "path": "/Value"}, remove("/Tags/b"),
		))
		await(s, first, "SUCCESS", facts.ControlPatches)

		s.Expect(facts.ControlIsAsynchronous, first).To(Have{"Operation": "UPDATE", "OperationStatus": "IN_PROGRESS", "Identifier": value.Name})
		s.Expect(facts.ControlPatches, value.Read()).To(Be("1"))
		s.Expect(facts.ControlPatches, value.Tags()).To(InAnyOrder(Map{"Key": "was", "Value": "first"}))
		s.Snapshot("first", first)
	})

	Scenario("a property that is removed is no longer read back", func(s *Run) {
		group := newLogGroup(s)

		finish(s, group.patching(remove("/RetentionInDays")))

		s.Expect(facts.ControlPatches, group.properties(s)).To(Have{"RetentionInDays": Absent})
		s.Snapshot("properties", group.properties(s))
	})

	Scenario("a patch keeps what the resource's own service has changed", func(s *Run) {
		role := newRole(s)
		s.Call(&iam.UpdateRoleInput{RoleName: &role.id, MaxSessionDuration: new(int32(7200))})

		finish(s, role.patching(op("add", "/Description", "patched")))

		described := s.Call(&iam.GetRoleInput{RoleName: &role.id}).At("Role")
		s.Expect(facts.ControlPatches, described).To(Have{"MaxSessionDuration": 7200, "Description": "patched"})
		s.Snapshot("role", described)
	})

	Scenario("a patch of a stack's resource is drift", func(s *Run) {
		name := s.Name("logs")
		stack := Create(s, Resources{"Logs": Type(logGroupType).Prop("LogGroupName", name).Prop("RetentionInDays", 1)})

		finish(s, resource{logGroupType, name}.patching(op("replace", "/RetentionInDays", 3)))

		drift := s.Call(&cloudformation.DetectStackResourceDriftInput{StackName: &stack.ID, LogicalResourceId: new("Logs")}).At("StackResourceDrift")
		s.Expect(facts.DriftDifferences, drift.At("PropertyDifferences")).To(InAnyOrder(Have{"PropertyPath": "/RetentionInDays", "ExpectedValue": "1", "ActualValue": "3"}))
		s.Snapshot("drift", drift)
	})
})
