package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// parameter declares an SSM parameter, with any further attributes.
func parameter(id, name, value string, attributes ...string) string {
	return fmt.Sprintf("  %s: {Type: AWS::SSM::Parameter, Properties: {Type: String, Name: %s, Value: %s}, %s}\n",
		id, name, value, strings.Join(attributes, ", "))
}

func (r *rig) nested(id, body string) string {
	return fmt.Sprintf("  %s: {Type: %s, Properties: {TemplateURL: '%s'}}\n", id, stackType, r.upload(body))
}

func resources(declarations ...string) string { return "Resources:\n" + strings.Join(declarations, "") }

const held = "  Hold: {Type: AWS::CloudFormation::WaitCondition, CreationPolicy: {ResourceSignal: {Timeout: PT1H, Count: 2}}}\n"

// wantStatuses compares the events of one logical id, oldest first.
func (r *rig) wantStatuses(s *Stack, logicalID, want string) {
	r.t.Helper()
	var got []string
	for _, ev := range s.Events {
		if ev.LogicalID == logicalID {
			got = append(got, ev.Status)
		}
	}
	if !slices.Equal(got, strings.Fields(want)) {
		r.t.Fatalf("%s went through\n%v, want\n%v", logicalID, got, strings.Fields(want))
	}
}

func (r *rig) wantReason(s *Stack, logicalID, status, want string) {
	r.t.Helper()
	if !slices.ContainsFunc(s.Events, func(ev *Event) bool { return ev.LogicalID == logicalID && ev.Status == status && ev.Reason == want }) {
		r.t.Fatalf("%s has no %s event with the reason %q\n%s", logicalID, status, want, r.history())
	}
}

// wantValue reads SSM. An empty value means that the parameter must not exist.
func (r *rig) wantValue(name, want string) {
	r.t.Helper()
	if got, _, _ := r.World(false).Parameter(name); got != want {
		r.t.Fatalf("parameter %s is %q, want %q", name, got, want)
	}
}

const created = "CREATE_IN_PROGRESS CREATE_IN_PROGRESS CREATE_COMPLETE "

func TestAFailureCancelsSiblingsAndStartsNothingNew(t *testing.T) {
	r := newRig(t, 0)
	r.inject(fault.Rule{LogicalID: "Bad", Action: fault.Create})
	s := r.create("s", resources(parameter("Bad", "bad", "x"), parameter("Sibling", "sibling", "x"),
		parameter("Later", "later", "x", "DependsOn: Sibling")), Options{})

	r.wantStatuses(s, "s", "CREATE_IN_PROGRESS ROLLBACK_IN_PROGRESS ROLLBACK_COMPLETE")
	r.wantReason(s, "s", "ROLLBACK_IN_PROGRESS", "The following resource(s) failed to create: [Bad, Sibling]. Rollback requested by user.")
	r.wantReason(s, "Sibling", "CREATE_FAILED", "Resource creation cancelled")
	r.wantStatuses(s, "Bad", "CREATE_IN_PROGRESS CREATE_FAILED DELETE_COMPLETE")
	r.wantStatuses(s, "Later", "")
	r.wantValue("sibling", "")
}

func TestAFailedDeleteKeepsWhatItDependsOn(t *testing.T) {
	r := newRig(t, 0)
	s := r.create("s", resources(parameter("Base", "base", "x"), parameter("Stuck", "stuck", "x", "DependsOn: Base"),
		parameter("Top", "top", "x", "DependsOn: Stuck"), parameter("Apart", "apart", "x")), Options{})
	r.inject(fault.Rule{LogicalID: "Stuck", Times: 1})
	r.delete(s)

	r.wantReason(s, "s", "DELETE_FAILED", "The following resource(s) failed to delete: [Stuck]. ")
	for name, value := range map[string]string{"base": "x", "stuck": "x", "top": "", "apart": ""} {
		r.wantValue(name, value)
	}
	r.delete(s)
	r.wantStatus(s, deleteComplete)
	r.wantStatuses(s, "Top", created+"DELETE_IN_PROGRESS DELETE_COMPLETE")
	r.wantValue("base", "")
}

func TestCleanUpTriesThreeTimesAndThenLeaks(t *testing.T) {
	r := newRig(t, 0)
	s := r.create("s", resources(parameter("P", "old", "x")), Options{})
	r.inject(fault.Rule{Action: fault.Delete})
	r.update(s, resources(parameter("P", "new", "x")), Options{})

	r.wantReason(s, "s", "UPDATE_COMPLETE", "Update successful. One or more resources could not be deleted.")
	r.wantStatuses(s, "P", created+"UPDATE_IN_PROGRESS UPDATE_IN_PROGRESS UPDATE_COMPLETE "+strings.Repeat("DELETE_IN_PROGRESS DELETE_FAILED ", 3))
	if res := s.Resources["P"]; res.Status != types.ResourceStatusUpdateComplete || res.PhysicalID != "new" {
		t.Fatalf("the old resource's failure changed the new one: %s %s", res.PhysicalID, res.Status)
	}
	r.wantValue("old", "x")
}

func TestASkippedResourceKeepsWhatTheUpdateGaveIt(t *testing.T) {
	r := newRig(t, 0)
	version := func(value string) string {
		return resources(parameter("A", "a", value), parameter("B", "b", value, "DependsOn: A"))
	}
	s := r.create("s", version("one"), Options{})
	r.inject(fault.Rule{Action: fault.Update, After: 1})
	r.update(s, version("two"), Options{})
	r.wantReason(s, "s", "UPDATE_ROLLBACK_FAILED", "The following resource(s) failed to update: [A]. ")
	r.liftFaults()

	r.must(r.ContinueRollback(s, []string{"B"}, false, Token{}))
	r.settle()
	r.wantReason(s, "s", "UPDATE_ROLLBACK_FAILED", "Only the resources failed during UpdateRollback are allowed to be skipped")

	r.must(r.ContinueRollback(s, []string{"A"}, false, Token{}))
	r.settle()
	r.wantStatus(s, updateRollbackComplete)
	r.wantValue("a", "two")
	r.wantValue("b", "one")
}

func TestRollbackReturnsToTheStateBeforeSeveralFailedUpdates(t *testing.T) {
	r := newRig(t, 0)
	s := r.create("s", resources(parameter("A", "a", "one")), Options{})
	r.inject(fault.Rule{LogicalID: "Bad", Action: fault.Create})
	for _, value := range []string{"two", "three"} {
		r.update(s, resources(parameter("A", "a", value), parameter("Bad", "bad", "x")), Options{DisableRollback: true})
		r.wantStatus(s, updateFailed)
		r.wantValue("a", value)
	}
	_, err := r.RollBack(s, Options{})
	r.must(err)
	r.settle()
	r.wantStatus(s, updateRollbackComplete)
	r.wantValue("a", "one")
}

func TestANestedStackCleansUpOnlyWhenItsSiblingsHaveFinished(t *testing.T) {
	r := newRig(t, 0)
	s := r.create("s", resources(r.nested("Child", resources(parameter("P", "old", "x")))), Options{})
	child := s.Resources["Child"].child
	r.update(s, resources(r.nested("Child", resources(parameter("P", "new", "x"))), held), Options{})
	r.wantStatus(child, updateCleanup)
	r.wantValue("old", "x")

	r.must(r.CancelUpdate(s, Token{}))
	r.settle()
	r.wantStatus(child, updateRollbackComplete)
	r.wantValue("old", "x")
	r.wantValue("new", "")
}

func TestAWaitConditionTimesOutOnTheClock(t *testing.T) {
	r := newRig(t, 0)
	s := r.create("s", resources(held), Options{})
	for range 2 {
		r.must(r.Signal(s, "Hold", Signal{Status: types.ResourceSignalStatusSuccess, UniqueID: "the same"}))
	}
	r.wait(59 * time.Minute)
	r.wantStatus(s, createInProgress)
	r.wait(2 * time.Minute)
	r.wantReason(s, "Hold", "CREATE_FAILED", "Failed to receive 1 resource signal(s) within the specified duration")
	r.wantStatus(s, rollbackComplete)
}

func TestACreateThatOutlastsItsTimeoutRollsBack(t *testing.T) {
	r := newRig(t, 0)
	id := r.NewStackID("s")
	_, err := r.Create(NewStack{Name: "s", ID: id, Settings: r.load("s", id, Settings{}, resources(held)), TimeoutInMinutes: aws.Int32(5)})
	r.must(err)
	r.wait(4 * time.Minute)
	r.wantStatus(r.Stack(id), createInProgress)
	r.wait(2 * time.Minute)
	r.wantReason(r.Stack(id), "Hold", "CREATE_FAILED", "Resource creation cancelled")
	r.wantStatus(r.Stack(id), rollbackComplete)
}

func TestAMissingDependsOnFails(t *testing.T) {
	template := func(order string) string {
		return resources(parameter("First", "first", "x"),
			"  Bucket: {Type: AWS::S3::Bucket, DependsOn: First, Properties: {BucketName: late}}\n",
			"  Policy: {Type: AWS::S3::BucketPolicy, "+order+"Properties: {Bucket: late, PolicyDocument: {Statement: "+
				"[{Effect: Deny, Principal: '*', Action: 's3:GetObject', Resource: 'arn:aws:s3:::late/*'}]}}}\n")
	}
	r := newRig(t, 0)
	r.wantStatus(r.create("without", template(""), Options{}), rollbackComplete)
	r.wantStatus(r.create("with", template("DependsOn: Bucket, "), Options{}), createComplete)
}

func TestAnOutputOfAnUnknownAttributeRollsBack(t *testing.T) {
	r := newRig(t, 0)
	s := r.create("s", resources(parameter("P", "p", "x"))+"Outputs: {Size: {Value: !GetAtt P.Size}}", Options{})
	r.wantReason(s, "s", "ROLLBACK_IN_PROGRESS", "[Error] /Outputs/Size/Value/Fn::GetAtt: "+
		"Resource type AWS::SSM::Parameter does not support attribute {Size}. Rollback requested by user.")
}

func TestRollbackUndoesAnUpdateThatALaterOneFailedToUndo(t *testing.T) {
	r := newRig(t, 0)
	s := r.create("s", resources(parameter("A", "a", "one")), Options{})
	r.inject(fault.Rule{LogicalID: "Bad", Action: fault.Create})
	r.update(s, resources(parameter("A", "a", "two"), parameter("Bad", "bad", "x")), Options{DisableRollback: true})
	r.inject(fault.Rule{LogicalID: "A", Action: fault.Update, Times: 1})
	r.update(s, resources(parameter("A", "a", "one")), Options{DisableRollback: true})
	_, err := r.RollBack(s, Options{})
	r.must(err)
	r.settle()
	r.wantValue("a", "one")
}
