package emulator_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudcontrol"
	controltypes "github.com/aws/aws-sdk-go-v2/service/cloudcontrol/types"
	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
	"github.com/aws/aws-sdk-go-v2/service/ssm"

	"github.com/cfn-parity/cfn-parity/emulator"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider/rules"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// drifts checks a stack, and gives what was found of each resource.
func (u user) drifts(id string) (all []types.StackResourceDrift) {
	must(u.DetectStackDrift(u.t.Context(), &cfn.DetectStackDriftInput{StackName: &id}))
	for pages := cfn.NewDescribeStackResourceDriftsPaginator(u.Client, &cfn.DescribeStackResourceDriftsInput{StackName: &id}); pages.HasMorePages(); {
		all = append(all, must(pages.NextPage(u.t.Context())).StackResourceDrifts...)
	}
	return all
}

func (u user) requireInSync(id string, atLeast int) []types.StackResourceDrift {
	u.t.Helper()
	all := u.drifts(id)
	if len(all) < atLeast {
		u.t.Errorf("only %d resources were checked", len(all))
	}
	for _, d := range all {
		if d.StackResourceDriftStatus != types.StackResourceDriftStatusInSync {
			u.t.Errorf("%s %s is %s: %s", *d.ResourceType, *d.LogicalResourceId, d.StackResourceDriftStatus, must(json.Marshal(d.PropertyDifferences)))
		}
	}
	return all
}

// controller drives Cloud Control. Each request is over by the next call.
type controller struct {
	*cloudcontrol.Client
	t testing.TB
}

func (u user) controller() controller { return controller{cloudcontrol.NewFromConfig(u.Config()), u.t} }

func (c controller) succeeded(event *controltypes.ProgressEvent) (identifier *string) {
	c.t.Helper()
	event = must(c.GetResourceRequestStatus(c.t.Context(), &cloudcontrol.GetResourceRequestStatusInput{RequestToken: event.RequestToken})).ProgressEvent
	if event.OperationStatus != controltypes.OperationStatusSuccess {
		c.t.Errorf("%s of %s is %s: %s", event.Operation, *event.TypeName, event.OperationStatus, aws.ToString(event.StatusMessage))
	}
	return event.Identifier
}

func (c controller) patch(typeName, identifier *string, patch string) {
	c.t.Helper()
	out, err := c.UpdateResource(c.t.Context(), &cloudcontrol.UpdateResourceInput{TypeName: typeName, Identifier: identifier, PatchDocument: &patch})
	switch {
	case err == nil:
		c.succeeded(out.ProgressEvent)
	case !strings.Contains(err.Error(), "required key"): // AWS too wants a required write-only property again
		c.t.Errorf("%s: %v", *typeName, err)
	}
}

func TestAModelledResourceIsInSyncWhateverLeavesItTheSame(t *testing.T) {
	b := newTypeBench(t)
	b.upload("widget.zip", widgetPackage(t, true))
	b.upload("child.yaml", "Resources: {Key: {Type: AWS::KMS::Key}}")
	template := strings.Replace(readModelled(t), "{Type: Number}", "{Type: Number, Default: 1}", 1)
	id := b.deploy("all", template)
	for _, d := range b.requireInSync(id, 18) {
		if !strings.HasPrefix(*d.ResourceType, "AWS::CloudFormation::") {
			b.controller().patch(d.ResourceType, d.PhysicalResourceId, "[]")
		}
	}
	b.requireInSync(id, 18)
}

// sampledTypes lists the readable ones among [someTypes] that have a sample, and no rules that it would have to meet.
func sampledTypes(t *testing.T) (names []string) {
	modelled := readModelled(t)
	for _, name := range someTypes() {
		if described, _ := schema.Lookup(name); described.Readable() && !strings.Contains(modelled, "Type: "+name+"\n") && !rules.Checks(name) &&
			!strings.HasPrefix(name, "AWS::CloudFormation::") && sampleOf(name, 1) != nil {
			names = append(names, name)
		}
	}
	if len(names) < inProportion(1600) {
		t.Errorf("only %d types have samples", len(names))
	}
	return names
}

func TestEveryOtherTypeIsInSyncWithItsStacksTags(t *testing.T) {
	for batch := range slices.Chunk(sampledTypes(t), 200) {
		b, template := newTypeBench(t), sampleTemplate(t, batch, 1)
		id := b.deploy("all", template)
		b.update(id, template, types.StackStatusUpdateComplete, types.Tag{Key: new("team"), Value: new("blue")})
		b.requireInSync(id, len(batch))
	}
}

func TestEveryOtherTypeLivesAWholeLifeInCloudControl(t *testing.T) {
	b := newTypeBench(t)
	c, before := b.controller(), b.inventory()
	for _, name := range sampledTypes(t) {
		state := string(must(json.Marshal(sampleOf(name, 1))))
		id := c.succeeded(must(c.CreateResource(t.Context(), &cloudcontrol.CreateResourceInput{TypeName: &name, DesiredState: &state})).ProgressEvent)
		made := must(c.GetResource(t.Context(), &cloudcontrol.GetResourceInput{TypeName: &name, Identifier: id})).ResourceDescription
		c.patch(&name, id, "[]")
		listed := must(c.ListResources(t.Context(), &cloudcontrol.ListResourcesInput{TypeName: &name})).ResourceDescriptions
		if len(listed) != 1 || *listed[0].Identifier != *made.Identifier {
			t.Errorf("%s %s is listed as %s", name, *made.Identifier, must(json.Marshal(listed)))
		}
		c.succeeded(must(c.DeleteResource(t.Context(), &cloudcontrol.DeleteResourceInput{TypeName: &name, Identifier: id})).ProgressEvent)
	}
	if after := b.inventory(); after != before {
		t.Errorf("left behind: %v", after)
	}
}

func TestAStackTakesOneDetectionAtATime(t *testing.T) {
	u := newUser(t, emulator.Options{Pace: 50 * time.Millisecond})
	id := u.create("s", topics(1, "one"))
	input := &cfn.DetectStackDriftInput{StackName: &id}
	for must(u.describe(id)).StackStatus != types.StackStatusCreateComplete {
		time.Sleep(20 * time.Millisecond)
	}
	for range 100 { // a busy machine may let the first end before the second is asked for
		if _, err := u.DetectStackDrift(t.Context(), input); strings.Contains(refusal(err), "already in progress") {
			return
		}
	}
	t.Error("no detection was refused")
}

// parameters is a template of parameters that hold values. Some have names, and some also refer to the one before.
func parameters(values []string, shape uint) string {
	body := "Resources:\n"
	for i, value := range values {
		more := ""
		if shape>>(2*i)&1 == 1 {
			more = fmt.Sprint(", Name: p", i)
		}
		if shape>>(2*i)&2 == 2 && i > 0 {
			more += fmt.Sprintf(", Tags: {after: !Ref P%d}", i-1)
		}
		body += fmt.Sprintf("  P%d: {Type: AWS::SSM::Parameter, Properties: {Type: String, Value: %s%s}}\n", i, value, more)
	}
	return body
}

func driftSummary(all []types.StackResourceDrift) (lines []string) {
	for _, d := range all {
		lines = append(lines, fmt.Sprintln(*d.PhysicalResourceId, d.StackResourceDriftStatus, aws.ToString(d.ExpectedProperties), aws.ToString(d.ActualProperties)))
	}
	return lines
}

func TestADriftAwareUpdateEndsInSyncOrAsItFoundTheStack(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		value := func() string { return string(rune('a' + random.IntN(3))) }
		u, shape := newUser(t, emulator.Options{Seed: seed + 1, Shuffle: true, CheckIntegrity: true}), random.Uint()
		store, id := ssm.NewFromConfig(u.Config()), u.create("s", new(parameters([]string{value(), value(), value(), value()}, shape)))
		for _, d := range u.drifts(id) {
			switch random.IntN(3) {
			case 0:
				must(store.PutParameter(t.Context(), &ssm.PutParameterInput{Name: d.PhysicalResourceId, Value: new(value()), Overwrite: new(true)}))
			case 1:
				must(store.DeleteParameter(t.Context(), &ssm.DeleteParameterInput{Name: d.PhysicalResourceId}))
			}
		}
		before, values := driftSummary(u.drifts(id)), []string{value(), value(), value(), value(), "added"}
		change := must(u.CreateChangeSet(t.Context(), &cfn.CreateChangeSetInput{
			StackName: &id, ChangeSetName: new("c"), TemplateBody: new(parameters(values, shape)), DeploymentMode: types.DeploymentModeRevertDrift,
		}))
		if seed%2 == 1 {
			u.Inject(emulator.Fault{After: random.IntN(4), Times: 1})
		}
		must(u.ExecuteChangeSet(t.Context(), &cfn.ExecuteChangeSetInput{ChangeSetName: change.Id}))

		switch status := must(u.describe(id)).StackStatus; {
		case status == types.StackStatusUpdateComplete:
			u.requireInSync(id, len(values))
		case seed%2 == 0 || status != types.StackStatusUpdateRollbackComplete:
			t.Errorf("seed %d: the stack is %s", seed, status)
		default:
			if after := driftSummary(u.drifts(id)); !slices.Equal(before, after) {
				t.Errorf("seed %d: before\n%v\nafter\n%v", seed, before, after)
			}
		}
	}
}

// BenchmarkTenTimesDriftedResources checks a stack of which every resource has drifted.
func BenchmarkTenTimesDriftedResources(b *testing.B) {
	for _, n := range []int{50, 500} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			u := newUser(b, emulator.Options{})
			for _, d := range u.drifts(u.create("s", topics(n, "one"))) {
				u.controller().patch(d.ResourceType, d.PhysicalResourceId, `[{"op": "replace", "path": "/DisplayName", "value": "two"}]`)
			}
			c := newCaller(b, u.Emulator)
			for b.Loop() {
				c.post("DetectStackDrift", "s", "", "")
				c.post("DescribeStacks", "s", "", "DRIFTED")
			}
		})
	}
}
