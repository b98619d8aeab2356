package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/emulator"
)

const (
	dbPassword = "correct-horse-battery"
	shop       = `
Parameters:
  Key: {Type: String, NoEcho: true, MinLength: 12}
  Release: {Type: String}
Resources:
  Orders: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: !Ref Release}}
  Version: {Type: AWS::SSM::Parameter, Properties: {Name: !Sub "/shop/${Release}", Type: String, Value: !Ref Key}}
  Alerts:
    Type: AWS::SNS::Topic
    DependsOn: [Orders, Version, Child]
    Metadata: {AdminPassword: written-in-the-template, Note: "100%{sure} <any>"}
    Properties: {DisplayName: !Sub "${Release}-${Child.Outputs.Name}"}
  Child:
    Type: AWS::CloudFormation::Stack
    Properties: {TemplateURL: "https://templates.s3.amazonaws.com/child.yaml", Parameters: {Release: !Ref Release}}
`
	shopChild = `
Parameters: {Release: {Type: String}}
Resources: {Inner: {Type: AWS::SNS::Topic, Properties: {DisplayName: !Ref Release}}}
Outputs: {Name: {Value: !GetAtt Inner.TopicName}}
`
)

// breakShop leaves the stack "shop" in UPDATE_ROLLBACK_FAILED, with a resource of its child to blame.
func breakShop(t *testing.T, config aws.Config, inject func(emulator.Fault) func()) *cloudformation.Client {
	g, ctx, client := NewWithT(t), t.Context(), cloudformation.NewFromConfig(config)
	storage := s3.NewFromConfig(config, func(o *s3.Options) { o.UsePathStyle = true })
	g.Expect(storage.CreateBucket(ctx, &s3.CreateBucketInput{Bucket: new("templates")})).Error().To(Succeed())
	g.Expect(storage.PutObject(ctx, &s3.PutObjectInput{Bucket: new("templates"), Key: new("child.yaml"), Body: strings.NewReader(shopChild)})).Error().To(Succeed())
	release := func(number string) []types.Parameter {
		return []types.Parameter{{ParameterKey: new("Key"), ParameterValue: new(dbPassword)}, {ParameterKey: new("Release"), ParameterValue: &number}}
	}
	g.Expect(client.CreateStack(ctx, &cloudformation.CreateStackInput{StackName: new("shop"), TemplateBody: new(shop), Parameters: release("1")})).Error().To(Succeed())
	inject(emulator.Fault{LogicalID: "Alerts", Action: emulator.Update, Times: 1, Message: "No topic may be named written-in-the-template"})
	inject(emulator.Fault{LogicalID: "Inner", Action: emulator.Rollback, Late: true, Message: "The topic is gone"})
	g.Expect(client.UpdateStack(ctx, &cloudformation.UpdateStackInput{StackName: new("shop"), TemplateBody: new(shop), Parameters: release("2")})).Error().To(Succeed())
	g.Expect(statusOf(t, client, "shop")).To(Equal("UPDATE_ROLLBACK_FAILED"))
	return client
}

func statusOf(t *testing.T, client *cloudformation.Client, stack string) string {
	described, err := client.DescribeStacks(t.Context(), &cloudformation.DescribeStacksInput{StackName: &stack})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return string(described.Stacks[0].StackStatus)
}

func shopEvents(t *testing.T) []types.StackEvent {
	server := emulator.Start(t)
	listed, err := breakShop(t, server.Config(), server.Inject).DescribeStackEvents(t.Context(), &cloudformation.DescribeStackEventsInput{StackName: new("shop")})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return listed.StackEvents
}

func saveAs(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	NewWithT(t).Expect(os.WriteFile(path, []byte(content), 0o600)).To(Succeed())
	return path
}

func saveEvents(t *testing.T, events []types.StackEvent) string {
	text, _ := json.Marshal(events)
	return saveAs(t, "events.json", string(text))
}

func contentOf(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return string(content)
}

func TestALiveStackIsCapturedWithItsChildrenAndWithoutItsSecrets(t *testing.T) {
	t.Parallel()
	g, server, out := NewWithT(t), emulator.Start(t), filepath.Join(t.TempDir(), "shop.json")
	breakShop(t, server.Config(), server.Inject)

	execute(t, "parity", "capture", "--stack", "shop", "--target", server.URL, "--target-name", "mine", "--out", out).requireCode(t, "0")

	file := contentOf(t, out)
	g.Expect(gjson.Get(file, "[evidence,source]").Raw).To(Equal(`["baseline","mine"]`))
	g.Expect(gjson.Get(file, "steps.#.checks.0.name").Raw).To(Equal(`["events","events/Child"]`))
	g.Expect(file).NotTo(Or(ContainSubstring(dbPassword), ContainSubstring("written-in-the-template")))
	execute(t, "parity", "run", out, "--baselines", "strict").requireCode(t, "0")
	execute(t, "parity", "capture", "--stack", "absent", "--target", server.URL, "--out", out).requireCode(t, "2")
}

func TestCaptureOnlyReadsFromAWS(t *testing.T) {
	t.Parallel()
	g, s := NewWithT(t), newStandIn(t, 1)
	config := emulator.Start(t).Config()
	config.BaseEndpoint, config.Region, config.Retryer = &s.server.URL, standInRegion, nil // the stand-in throttles
	client := cloudformation.NewFromConfig(config)
	s.emulator.Inject(emulator.Fault{})
	g.Expect(client.CreateStack(t.Context(), &cloudformation.CreateStackInput{StackName: new("app"), TemplateBody: new("Resources: {A: {Type: AWS::SNS::Topic}}")})).Error().To(Succeed())
	g.Eventually(func() string { return statusOf(t, client, "app") }, time.Minute).Should(Equal("ROLLBACK_COMPLETE"))
	var actions []string
	s.onRequest(func(_ http.ResponseWriter, body string) bool {
		action, _, _ := strings.Cut(strings.TrimPrefix(body, "Action="), "&")
		actions = append(actions, action)
		return false
	})

	s.parity(0, onAWS("capture", "--stack", "app", "--out", "app.json")...)

	s.onRequest(nil)
	g.Expect(slices.Compact(slices.Sorted(slices.Values(actions)))).To(Equal([]string{"DescribeStackEvents", "DescribeStacks", "GetCallerIdentity", "GetTemplate"}))
	s.says(s.parity(0, "run", "app.json"), "recorded on AWS: 0 of 1", "rebuilt from histories: 1, of which 1 match")
	s.says(s.parity(0, "record", "app.json", "-v"), "a baseline never replaces those")
}

func TestAGivenTemplateIsKeptButForItsSecrets(t *testing.T) {
	t.Parallel()
	g, out := NewWithT(t), filepath.Join(t.TempDir(), "shop.json")
	capture := []string{"capture", "--events", saveEvents(t, shopEvents(t)), "--out", out, "--template"}

	execute(t, "parity", append(capture, saveAs(t, "shop.yaml", shop), "--parameter", "Key="+dbPassword)...).requireCode(t, "0")

	file := contentOf(t, out)
	g.Expect(gjson.Get(file, `steps.#(call=="cloudformation.UpdateStack").input.TemplateBody.@fromstr.Resources.Orders.Properties|@ugly`).Raw).
		To(Equal(`{"DelaySeconds":{"Ref":"Release"}}`))
	g.Expect(file).NotTo(Or(ContainSubstring(dbPassword), ContainSubstring("written-in-the-template")))
	g.Expect(file).To(ContainSubstring("The parameter Release has a made-up value"))
	execute(t, "parity", "run", out).requireCode(t, "0")
	reply, _ := json.Marshal(cloudformation.GetTemplateOutput{TemplateBody: new(shop)})
	execute(t, "parity", append(capture, saveAs(t, "reply.json", string(reply)), "--parameter", "Key="+dbPassword)...).requireCode(t, "0")
	g.Expect(contentOf(t, out)).To(Equal(file))
	for body, want := range map[string]string{
		"Resources: {Orders: {Type: AWS::SNS::Topic}}":           "Orders is an AWS::SNS::Topic there, and an AWS::SQS::Queue in the events",
		"Resources: {Other: {Type: AWS::SNS::Topic}}":            "it has none of the resources in the events",
		"Transform: AWS::Serverless-2016-10-31\nResources: {}\n": "--template-stage Processed",
	} {
		refused := execute(t, "parity", append(capture, saveAs(t, "other.yaml", body))...)
		g.Expect(refused.code + refused.stderr).To(And(HavePrefix("2"), ContainSubstring(want)))
	}
}

const secretive = `
Parameters:
  Key: {Type: String, NoEcho: true, Default: hush-key}
  Pin: {Type: Number, NoEcho: true, Default: 4821}
  Keys: {Type: CommaDelimitedList, NoEcho: true, Default: "hush-one, hush-two"}
  Odd: {Type: String, NoEcho: true, Default: 'hush"&odd'}
  Stage: {Type: String, NoEcho: true, Default: prod}
  ByRef: {Type: String, Default: hush-ref}
  BySub: {Type: String, Default: hush-sub}
  ForChild: {Type: String, Default: hush-child}
  UseToken: {Type: String, Default: "no", AllowedValues: ["yes", "no"]}
Mappings: {Db: {main: {Login: hush-map, Size: small}}}
Conditions: {Extra: !Or [!Not [!Equals [!Ref Stage, prod]], !Not [!Equals [!Ref UseToken, "no"]]]}
Resources:
  Extra: {Type: AWS::SNS::Topic, Condition: Extra}
  Child:
    Type: AWS::CloudFormation::Stack
    Properties:
      TemplateURL: https://templates.s3.amazonaws.com/child.yaml
      Parameters: {A: hush-literal, B: !Ref ForChild, C: !Sub "hush-${BySub}", D: !FindInMap [Db, main, Login]}
  Topic:
    Type: AWS::SNS::Topic
    Metadata:
      Password: !Ref ByRef
      ApiKey: !If [Extra, hush-if, !Join ["", [hush-join, !Base64 hush-encoded]]]
      Token: 48219
      Database: postgres://admin:hush-url@host/db
      Passed: [{ParameterKey: DbPassword, ParameterValue: hush-pair}]
`

func TestNoSecretReachesTheFile(t *testing.T) {
	t.Parallel()
	const child = `
Parameters: {A: {Type: String, NoEcho: true}, B: {Type: String, NoEcho: true}, C: {Type: String, NoEcho: true}, D: {Type: String, NoEcho: true}}
Resources: {Inner: {Type: AWS::SNS::Topic}}`
	g, server, folder := NewWithT(t), emulator.Start(t), t.TempDir()
	storage := s3.NewFromConfig(server.Config(), func(o *s3.Options) { o.UsePathStyle = true })
	g.Expect(storage.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: new("templates")})).Error().To(Succeed())
	g.Expect(storage.PutObject(t.Context(), &s3.PutObjectInput{Bucket: new("templates"), Key: new("child.yaml"), Body: strings.NewReader(child)})).Error().To(Succeed())
	server.Inject(emulator.Fault{LogicalID: "Topic", Late: true, Message: `Not 4821, hush-two, "hush\"&odd", hush%22%26odd or hush-map`})
	g.Expect(cloudformation.NewFromConfig(server.Config()).CreateStack(t.Context(), &cloudformation.CreateStackInput{StackName: new("app"), TemplateBody: new(secretive)})).Error().To(Succeed())
	out := filepath.Join(folder, "live.json")

	execute(t, "parity", "capture", "--stack", "app", "--target", server.URL, "--out", out).requireCode(t, "0")

	g.Expect(contentOf(t, out)).To(And(Not(MatchRegexp("hush|4821")), ContainSubstring("small")))
	g.Expect(gjson.Get(contentOf(t, out), "steps.#.inject.message").Array()[0].Str).To(Equal(`Not ****, ****, "****", **** or ****`))
	for name, reason := range map[string]string{
		"absent":  "Parameter validation failed: parameter value hush-key for parameter name Key does not exist",
		"missing": "No export named hush-key-url found",
		"taken":   "Export with name hush-key is already exported by stack other",
		"rule":    "Parameter validation failed: assertion error: Not hush-key, %{x}, <any> or \x1b[31m",
	} {
		own := func(status types.ResourceStatus, reason string) types.StackEvent {
			return types.StackEvent{LogicalResourceId: new("app"), ResourceType: new("AWS::CloudFormation::Stack"), ResourceStatus: status, ResourceStatusReason: &reason}
		}
		events := saveEvents(t, []types.StackEvent{
			own("ROLLBACK_COMPLETE", ""), own("ROLLBACK_IN_PROGRESS", reason+". Rollback requested by user."), own("CREATE_IN_PROGRESS", "User Initiated"),
		})
		out := filepath.Join(folder, name+".json")
		execute(t, "parity", "capture", "--events", events, "--template", saveAs(t, "app.yaml", secretive), "--out", out).requireCode(t, "0")
		g.Expect(contentOf(t, out)).NotTo(ContainSubstring("hush-key"), name)
	}
	execute(t, "parity", "run", folder, "--baselines", "strict").requireCode(t, "0")
}

func TestACaptureCannotPassByCopying(t *testing.T) {
	t.Parallel()
	events, folder := shopEvents(t), t.TempDir()
	events = events[:1+slices.IndexFunc(events, func(e types.StackEvent) bool {
		return e.ResourceStatus == "UPDATE_IN_PROGRESS" && aws.ToString(e.ResourceStatusReason) == "User Initiated"
	})]
	versions := map[string][]types.StackEvent{"whole": events}
	for i := 1; i < len(events)-1; i++ { // without its first or last event, a history is only cut short
		versions[fmt.Sprint("without-", i)] = slices.Delete(slices.Clone(events), i, i+1)
		if events[i].ResourceStatus == "UPDATE_ROLLBACK_IN_PROGRESS" {
			versions["reworded"] = slices.Clone(events)
			versions["reworded"][i].ResourceStatusReason = new("These failed to update: [Alerts].")
		}
	}
	for name, version := range versions {
		captured := execute(t, "parity", "capture", "--events", saveEvents(t, version), "--out", filepath.Join(folder, name+".json"))
		if captured.code != "0" && !strings.Contains(captured.stderr, "events.json:1: ") {
			t.Errorf("%s is refused without the event's place: %s", name, captured.stderr)
		}
	}

	_, results := runForResults(t, folder)

	g := NewWithT(t)
	g.Expect(versions).To(HaveKey("reworded"))
	g.Expect(results.Get(`scenarios.#(outcome!="diverged")#.[name,outcome]|@ugly`).Raw).To(Equal(`[["captured/whole","match"]]`))
}

// A user who gives --max-items gets only the newest events.
func TestAHistoryIsCapturedWhereverItsStartIsCut(t *testing.T) {
	t.Parallel()
	const (
		topics = "Resources: {A: {Type: AWS::SNS::Topic, Properties: {TopicName: %s}}, B: {Type: AWS::SNS::Topic, Properties: {DisplayName: %[1]s}}"
		added  = ", Kept: {Type: AWS::SNS::Topic, DeletionPolicy: Retain}, New: {Type: AWS::SNS::Topic}"
	)
	folder, count := t.TempDir(), 0
	for name, story := range map[string]struct {
		updates bool
		faults  []emulator.Fault
	}{
		"no-id":       {false, []emulator.Fault{{LogicalID: "A", Late: true}, {LogicalID: "Kept", When: emulator.AtEnd, Late: true}}},
		"undeletable": {false, []emulator.Fault{{LogicalID: "A", Late: true}, {LogicalID: "B", Action: emulator.Delete}}},
		"replacement": {true, []emulator.Fault{{LogicalID: "A", Action: emulator.Create, Late: true}, {LogicalID: "New", Action: emulator.Delete}}},
		"stuck":       {true, []emulator.Fault{{LogicalID: "New", Late: true}, {LogicalID: "B", Action: emulator.Rollback}}},
	} {
		g, server, stack := NewWithT(t), emulator.Start(t), new("app")
		client, failing := cloudformation.NewFromConfig(server.Config()), new(fmt.Sprintf(topics, "new")+added+"}")
		if story.updates {
			g.Expect(client.CreateStack(t.Context(), &cloudformation.CreateStackInput{StackName: stack, TemplateBody: new(fmt.Sprintf(topics, "old") + "}")})).Error().To(Succeed())
		}
		for _, fault := range story.faults {
			server.Inject(fault)
		}
		if story.updates {
			g.Expect(client.UpdateStack(t.Context(), &cloudformation.UpdateStackInput{StackName: stack, TemplateBody: failing})).Error().To(Succeed())
		} else {
			g.Expect(client.CreateStack(t.Context(), &cloudformation.CreateStackInput{StackName: stack, TemplateBody: failing})).Error().To(Succeed())
		}
		listed, err := client.DescribeStackEvents(t.Context(), &cloudformation.DescribeStackEventsInput{StackName: stack})
		g.Expect(err).NotTo(HaveOccurred())
		for n := 2; aws.ToString(listed.StackEvents[n-1].ResourceStatusReason) != "User Initiated"; n++ {
			if n%sized(3, 1) != 0 {
				continue
			}
			out := filepath.Join(folder, fmt.Sprintf("%s-%d.json", name, n))
			execute(t, "parity", "capture", "--events", saveEvents(t, listed.StackEvents[:n]), "--out", out).requireCode(t, "0")
			count++
		}
	}
	NewWithT(t).Expect(count).To(BeNumerically(">", sized(15, 60)))
	execute(t, "parity", "run", folder).requireCode(t, "0")
}

// The suites tell far more stories of failure than this file could: cancels, retries, skips and exports in use.
func TestTheHistoriesOfTheSuitesAreRebuilt(t *testing.T) {
	t.Parallel()
	folder, results := t.TempDir(), filepath.Join(t.TempDir(), "results.json")
	execute(t, "parity", "run", "--label-filter", "update || deletion || exports", "--shard", sized("1/3", "1/1"), "--json", results).requireCode(t, "0")
	count := 0
	for _, scenario := range gjson.Get(contentOf(t, results), "scenarios").Array() {
		replies := scenario.Get(`calls.#(operation=="cloudformation.DescribeStackEvents")#|#(cleanup!=~true)#.reply`).Array()
		if len(replies) == 0 || !strings.Contains(replies[len(replies)-1].Raw, "_FAILED") && !strings.Contains(replies[len(replies)-1].Raw, "cancel") {
			continue
		}
		count++
		out := filepath.Join(folder, strings.ReplaceAll(scenario.Get("name").Str, "/", "-")+".json")
		execute(t, "parity", "capture", "--events", saveAs(t, "events.json", replies[len(replies)-1].Raw), "--out", out).requireCode(t, "0")
	}
	NewWithT(t).Expect(count).To(BeNumerically(">", sized(10, 30)))
	execute(t, "parity", "run", folder).requireCode(t, "0")
}

func TestALoadedFailureCanBeRecoveredFrom(t *testing.T) {
	t.Parallel()
	g, origin, out := NewWithT(t), emulator.Start(t), filepath.Join(t.TempDir(), "shop.json")
	breakShop(t, origin.Config(), origin.Inject)
	execute(t, "parity", "capture", "--stack", "shop", "--target", origin.URL, "--out", out).requireCode(t, "0")
	serve := exec.CommandContext(t.Context(), "parity", "serve", "--listen", "127.0.0.1:0", "--load", out, "--region", "eu-west-1")
	stdout, _ := serve.StdoutPipe()
	g.Expect(serve.Start()).To(Succeed())
	t.Cleanup(func() { _ = serve.Wait() })
	var said string
	for lines := bufio.NewScanner(stdout); !strings.Contains(said, "export ") && lines.Scan(); {
		said += lines.Text() + "\n"
	}
	g.Expect(said).To(And(ContainSubstring("shop  UPDATE_ROLLBACK_FAILED"), ContainSubstring("the rollback of /Child/Inner: The topic is gone")))
	config, words := origin.Config(), strings.Fields(said)
	config.BaseEndpoint, config.Region = &words[2], "eu-west-1"
	client := cloudformation.NewFromConfig(config)
	child := words[slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "shop-Child-") })]
	after := func(skip ...string) string {
		g.Expect(client.ContinueUpdateRollback(t.Context(), &cloudformation.ContinueUpdateRollbackInput{StackName: new("shop"), ResourcesToSkip: skip})).Error().To(Succeed())
		return statusOf(t, client, "shop")
	}

	g.Expect(after()).To(Equal("UPDATE_ROLLBACK_FAILED"))
	g.Expect(after(child + ".Inner")).To(Equal("UPDATE_ROLLBACK_COMPLETE"))

	// The recovery is now part of that stack's history too.
	execute(t, "parity", "capture", "--stack", "shop", "--target", words[2], "--region", "eu-west-1", "--operation", "4", "--out", out).requireCode(t, "0")
	g.Expect(contentOf(t, out)).To(ContainSubstring("_name}.Inner"))
	execute(t, "parity", "run", out, "--baselines", "strict").requireCode(t, "0")
}
