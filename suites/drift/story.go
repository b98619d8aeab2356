package drift

import (
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
	"github.com/aws/aws-sdk-go-v2/service/ssm"
	ssmtypes "github.com/aws/aws-sdk-go-v2/service/ssm/types"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

// detect checks a stack, or some of its resources, and gives the status of the detection once that is complete.
func detect(s *Run, stack *Stack, logicalIDs ...string) Value {
	return detectUntil(s, "DETECTION_COMPLETE", &cloudformation.DetectStackDriftInput{StackName: &stack.ID, LogicalResourceIds: logicalIDs})
}

func detectUntil(s *Run, status string, input *cloudformation.DetectStackDriftInput) (detection Value) {
	id := s.Call(input).At("StackDriftDetectionId").Required()
	s.Await("detection", status, func() Sighting {
		detection = s.Call(&cloudformation.DescribeStackDriftDetectionStatusInput{StackDriftDetectionId: &id})
		seen := detection.At("DetectionStatus")
		return Sighting{Status: seen, Reason: detection.At("DetectionStatusReason").String(), Final: seen.Settled()}
	})
	return detection
}

// check checks one resource, and gives what was found.
func check(s *Run, stack *Stack, logicalID string) Value {
	return s.Call(checking(stack, logicalID)).At("StackResourceDrift")
}

func checking(stack *Stack, logicalID string) *cloudformation.DetectStackResourceDriftInput {
	return &cloudformation.DetectStackResourceDriftInput{StackName: &stack.ID, LogicalResourceId: &logicalID}
}

// drifts lists what the latest checks found.
func drifts(s *Run, stack *Stack, statuses ...types.StackResourceDriftStatus) Value {
	return s.Pages(&cloudformation.DescribeStackResourceDriftsInput{StackName: &stack.ID, StackResourceDriftStatusFilters: statuses}).At("StackResourceDrifts")
}

func found(logicalID, status string) Have {
	return Have{"LogicalResourceId": logicalID, "StackResourceDriftStatus": status}
}

func changed(path, expected, actual string) Have {
	return Have{"PropertyPath": path, "DifferenceType": "NOT_EQUAL", "ExpectedValue": expected, "ActualValue": actual}
}

// expectInSync checks a resource, which must not have drifted.
func expectInSync(s *Run, fact Fact, stack *Stack, logicalID string) {
	drift := check(s, stack, logicalID)
	s.Expect(fact, drift).To(found(logicalID, "IN_SYNC"))
	s.Snapshot("drift", drift)
}

// expectModified checks a resource, which must have exactly these differences.
func expectModified(s *Run, fact Fact, stack *Stack, logicalID string, differences ...any) Value {
	drift := check(s, stack, logicalID)
	s.Expect(facts.DriftStatuses, drift).To(found(logicalID, "MODIFIED"))
	s.Expect(fact, drift.At("PropertyDifferences")).To(InAnyOrder(differences...))
	s.Snapshot("drift", drift)
	return drift
}

// edited gives a stack whose parameter Value was declared as "declared" and now holds "edited".
func edited(s *Run) (*Stack, witness.Parameter) {
	value := witness.NewParameter(s)
	stack := Create(s, Resources{"Value": value.Holding("declared")})
	value.Write("edited")
	return stack, value
}

// mixed gives a stack with one resource that is modified, one that is deleted, one that is the same and one that cannot be checked.
func mixed(s *Run) *Stack {
	modified, deleted := witness.NewParameter(s), witness.NewParameter(s)
	stack := Create(s, Resources{
		"Modified": modified.Holding("declared"), "Deleted": deleted.Holding("declared"),
		"Same": witness.NewParameter(s).Holding("declared"), "Handle": Handle(),
	})
	modified.Write("edited")
	deleted.Remove()
	return stack
}

func tagParameter(s *Run, p witness.Parameter, key, value string) {
	s.Call(&ssm.AddTagsToResourceInput{ResourceType: "Parameter", ResourceId: &p.Name, Tags: []ssmtypes.Tag{{Key: &key, Value: &value}}})
}

func role(name string) Resource {
	return sample.VersionedRole(sample.Principal("sns")).Prop("RoleName", name)
}

func namedIAM() Option { return Capabilities("CAPABILITY_NAMED_IAM") }
