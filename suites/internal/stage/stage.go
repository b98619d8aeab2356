package stage

import (
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
	"github.com/cfn-parity/cfn-parity/suites/facts"
	"github.com/cfn-parity/cfn-parity/suites/internal/sample"
	"github.com/cfn-parity/cfn-parity/suites/internal/witness"
)

// The probe knows a bucket that is meant to fail by this key.
const objectKey = "blocker"

// FillBucket puts an object in a stack's bucket, which then fails to delete. It
// gives the bucket's name.
func FillBucket(s *Run, stack *Stack, logicalID string) string {
	bucket := stack.PhysicalID(logicalID)
	PutObject(s, bucket, objectKey, "in the way")
	return bucket
}

// EmptyBucket undoes [FillBucket].
func EmptyBucket(s *Run, bucket string) { DeleteObject(s, bucket, objectKey) }

// UnattachedPolicy is an IAM policy for no one, which can be neither created nor
// deleted. It needs CAPABILITY_IAM.
func UnattachedPolicy() Resource {
	return Type("AWS::IAM::Policy").Prop("PolicyName", "unattached").Prop("PolicyDocument", sample.Denial("sns:Publish"))
}

// BreakRollback ends an update in UPDATE_ROLLBACK_FAILED. The update must have
// changed the topics and be on its way to a Gate named "Gate": the topics are
// removed, and the gate then fails.
func BreakRollback(stack *Stack, topics ...witness.Topic) {
	stack.AwaitResource("Gate", "CREATE_IN_PROGRESS")
	for _, topic := range topics {
		topic.Remove()
	}
	stack.Signal("Gate", "FAILURE")
	stack.Await("UPDATE_ROLLBACK_FAILED", facts.FailedRollbackCanContinue)
}

// AwaitEvent waits for an event, which stays when the resource's status has moved on.
func AwaitEvent(s *Run, stack *Stack, logicalID, status string) {
	s.Await("event of "+logicalID, status, func() Sighting {
		final := stack.Describe().At("StackStatus").Settled()
		return Sighting{Status: stack.Events().Of(logicalID).At(`#(ResourceStatus=="` + status + `").ResourceStatus`), Final: final}
	})
}

// AwaitChild waits until a parent in progress has started a child, and gives it.
func AwaitChild(s *Run, parent *Stack, logicalID string) *Stack {
	s.Await("start of "+logicalID, "", func() Sighting {
		status := parent.Describe().At("StackStatus")
		resource := s.Try(&cloudformation.DescribeStackResourceInput{StackName: &parent.ID, LogicalResourceId: &logicalID})
		started := resource.At("StackResourceDetail.PhysicalResourceId").String() != ""
		return Sighting{Status: status, Final: started || status.Settled()}
	})
	return parent.Child(logicalID)
}

// AwaitChildStatus waits for a status that a child has yet to leave its last one
// for, and gives up only when the parent settles.
func AwaitChildStatus(s *Run, parent, child *Stack, status string, fact ...Fact) {
	s.Await("child", status, func() Sighting {
		final := parent.Describe().At("StackStatus").Settled()
		return Sighting{Status: child.Describe().At("StackStatus"), Final: final}
	}, fact...)
}
