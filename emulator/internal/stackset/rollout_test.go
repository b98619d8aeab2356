package stackset_test

import (
	"slices"
	"strings"
	"testing"

	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/directory"
	"github.com/cfn-parity/cfn-parity/emulator/internal/stackset"
)

type preferences = types.StackSetOperationPreferences

func n(number int32) *int32 { return &number }

// Five accounts in each of two regions. The letters are the results: Running, Pending, Succeeded, Failed, Cancelled.
func TestPreferencesDecideWhatRunsAtOnceAndWhatIsCancelled(t *testing.T) {
	const soft, parallel = types.ConcurrencyModeSoftFailureTolerance, types.RegionConcurrencyTypeParallel
	ids := accounts(5)
	for name, c := range map[string]struct {
		preferences
		failing     []string
		first, last string
		status      types.StackSetOperationStatus
	}{
		"one at a time by default":        {preferences{}, ids[1:2], "RPPPPPPPPP", "SFCCCCCCCC", "FAILED"},
		"strict is held to the tolerance": {preferences{MaxConcurrentCount: n(5), FailureToleranceCount: n(1)}, nil, "RRPPPPPPPP", "SSSSSSSSSS", "SUCCEEDED"},
		"strict never fails more than one too many": {
			preferences{MaxConcurrentCount: n(5), FailureToleranceCount: n(2)}, ids, "RRRPPPPPPP", "FFFCCCCCCC", "FAILED",
		},
		"soft is not":                  {preferences{MaxConcurrentCount: n(4), ConcurrencyMode: soft}, ids, "RRRRPPPPPP", "FFFFCCCCCC", "FAILED"},
		"the tolerance is by region":   {preferences{FailureToleranceCount: n(1)}, ids[:1], "RPPPPPPPPP", "FSSSSFSSSS", "SUCCEEDED"},
		"shares are rounded down":      {preferences{MaxConcurrentPercentage: n(59), FailureTolerancePercentage: n(59)}, ids[3:], "RRPPPPPPPP", "SSSFFSSSFF", "SUCCEEDED"},
		"but never to no account":      {preferences{MaxConcurrentPercentage: n(1)}, nil, "RPPPPPPPPP", "SSSSSSSSSS", "SUCCEEDED"},
		"the order of regions":         {preferences{RegionOrder: []string{"ap-south-1", "us-east-2"}}, ids[:1], "PPPPPRPPPP", "CCCCCFCCCC", "FAILED"},
		"regions at once, and failing": {preferences{RegionConcurrencyType: parallel}, ids[:1], "RPPPPRPPPP", "FCCCCFCCCC", "FAILED"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, directory.Config{})
			r.create(failingIn(c.failing...), false)
			lift := r.hang()
			op := r.add(ids, []string{home, "us-east-2"}, c.preferences)
			r.until(c.first, func() bool { return summary(op) == c.first })
			lift()
			if r.finish(op); summary(op) != c.last || op.Status != c.status {
				t.Errorf("it ended as %s with %s, want %s with %s", op.Status, summary(op), c.status, c.last)
			}
			if got, want := len(r.liveStacks()), strings.Count(c.last, "S"); got != want {
				t.Errorf("there are %d stacks, want %d", got, want)
			}
		})
	}
}

func TestManagedExecutionOverlapsOnlyWhatDoesNotConflict(t *testing.T) {
	r, ids := newRig(t, directory.Config{}), accounts(3)
	r.create(failingIn(), true)
	lift := r.hang()
	var ops []*stackset.Operation
	for _, account := range []string{ids[0], ids[1], ids[0], ids[2]} {
		ops = append(ops, r.add([]string{account}, []string{home}, preferences{}))
	}
	var statuses []types.StackSetOperationStatus
	r.look(func(*stackset.Set) {
		for _, op := range ops {
			statuses = append(statuses, op.Status)
		}
	})
	if want := []types.StackSetOperationStatus{"RUNNING", "RUNNING", "QUEUED", "QUEUED"}; !slices.Equal(statuses, want) {
		t.Errorf("got %v, want %v", statuses, want)
	}
	lift()
	for _, op := range ops {
		if r.finish(op).Status != "SUCCEEDED" {
			t.Errorf("one ended as %s", op.Status)
		}
	}
}

func TestEachAccountNeedsItsOwnExecutionRoleWhenReferencesAreStrict(t *testing.T) {
	const execution = "AWSCloudFormationStackSetExecutionRole"
	r, ids := newRig(t, directory.Config{StrictReferences: true}), accounts(4)
	r.stack(admin, home, "role", role("AWSCloudFormationStackSetAdministrationRole", "{Service: cloudformation.amazonaws.com}"))
	r.stack(ids[0], "us-east-1", "role", role(execution, "{AWS: '"+admin+"'}"))
	r.stack(ids[1], home, "role", role(execution, "{AWS: 'arn:aws:iam::"+admin+":role/AWSCloudFormationStackSetAdministrationRole'}"))
	r.stack(ids[2], home, "role", role(execution, "{AWS: 'arn:aws:iam::"+admin+":role/Other'}"))
	r.create(failingIn(), false)

	op := r.finish(r.add(ids, []string{home}, preferences{FailureToleranceCount: n(4)}))

	if summary(op) != "SSFF" || !strings.HasPrefix(op.Results[3].Reason, "Account "+ids[3]+" should have '"+execution+"' role") {
		t.Errorf("got %s, and last %q", summary(op), op.Results[3].Reason)
	}
}

func TestAStackOfAnotherAccountIsImportedAndThenDeleted(t *testing.T) {
	r, ids := newRig(t, directory.Config{}), accounts(1)
	r.stack(ids[0], "us-east-2", "mine", `{"Resources": {"A": {"Type": "AWS::SNS::Topic"}, "B": {"Type": "AWS::SNS::Topic"}}}`)
	r.create("Resources: {B: {Type: AWS::SNS::Topic}, A: {Type: AWS::SNS::Topic}}", false)

	op, err := start(r, (*stackset.Service).Import, cfn.ImportStacksToStackSetInput{StackSetName: new(setName), StackIds: r.liveStacks()})
	r.must(err)
	if r.finish(op); summary(op) != "S" {
		t.Fatal(op.Results[0].Reason)
	}
	op, err = start(r, (*stackset.Service).DeleteInstances,
		cfn.DeleteStackInstancesInput{StackSetName: new(setName), Accounts: ids, Regions: []string{"us-east-2"}, RetainStacks: new(false)})
	r.must(err)
	if r.finish(op); r.liveStacks() != nil {
		t.Errorf("%v is left", r.liveStacks())
	}
}

func TestAnAccountGateIsNeverPassedOverInSilence(t *testing.T) {
	r := newRig(t, directory.Config{})
	r.stack(admin, home, "gate", `Resources: {Gate: {Type: AWS::Lambda::Function, Properties: {FunctionName: AWSCloudFormationStackSetAccountGate,
  Runtime: python3.13, Handler: index.handler, Code: {ZipFile: pass}, Role: "arn:aws:iam::`+admin+`:role/any"}}}`)
	r.create(failingIn(), false)

	if op := r.finish(r.add([]string{admin}, []string{home}, preferences{})); !strings.Contains(op.Results[0].Reason, "not implemented") {
		t.Errorf("it ended as %s: %s", op.Status, op.Results[0].Reason)
	}
}

func TestTooManyTargetsAreRefusedAtTheCall(t *testing.T) {
	r := newRig(t, directory.Config{})
	r.create(failingIn(), false)
	_, err := start(r, (*stackset.Service).CreateInstances,
		cfn.CreateStackInstancesInput{StackSetName: new(setName), Accounts: accounts(50_001), Regions: []string{home, "us-east-1"}})
	if err == nil || !strings.Contains(err.Error(), "Limit of 100000 stack instances") {
		t.Errorf("creating gave %v", err)
	}
	_, err = start(r, (*stackset.Service).Import, cfn.ImportStacksToStackSetInput{StackSetName: new(setName), StackIds: make([]string, 11)})
	if err == nil || !strings.Contains(err.Error(), "At most 10 stacks") {
		t.Errorf("importing gave %v", err)
	}
}
