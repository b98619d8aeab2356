package compose

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/traffic"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// captureOf reads lines of "operation | input | reply", in which single quotes stand for double ones.
func captureOf(lines string) *traffic.Capture {
	c := &traffic.Capture{Identity: transcript.Identity{Account: "111122223333", Region: "eu-west-1", Partition: "aws"}, Omitted: map[traffic.Omission]int{}}
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		parts := strings.Split(strings.ReplaceAll(strings.TrimSpace(line), "'", `"`), " | ")
		input, _ := sdkcall.ParseJSON([]byte(parts[1]))
		reply, _ := sdkcall.ParseJSON([]byte(parts[2]))
		c.Calls = append(c.Calls, transcript.Call{Operation: strings.Replace(parts[0], "cfn.", "cloudformation.", 1), Input: input.(document), Reply: reply.(document)})
	}
	return c
}

func composed(t testing.TB, c *traffic.Capture) string {
	text, err := Scenario(&scenariofile.File{Name: "captured/test"}, c, aws.Credentials{})
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestPollsOfEveryKindBecomeWaits(t *testing.T) {
	file := composed(t, captureOf(`
		cfn.CreateStack | {'StackName':'app'} | {'StackId':'arn:aws:cloudformation:eu-west-1:111122223333:stack/app/1234abcd'}
		cfn.DescribeStacks | {'StackName':'app'} | {'Stacks':[{'StackStatus':'CREATE_COMPLETE'}]}
		cfn.CreateChangeSet | {'StackName':'app','ChangeSetName':'c'} | {'Id':'arn:aws:cloudformation:eu-west-1:111122223333:changeSet/c/2345bcde'}
		cfn.DescribeChangeSet | {'StackName':'app','ChangeSetName':'c'} | {'Status':'CREATE_PENDING','ChangeSetId':'arn:aws:cloudformation:eu-west-1:111122223333:changeSet/c/2345bcde'}
		cfn.DescribeChangeSet | {'StackName':'app','ChangeSetName':'c'} | {'Status':'CREATE_COMPLETE','ChangeSetId':'arn:aws:cloudformation:eu-west-1:111122223333:changeSet/c/2345bcde'}
		cfn.ExecuteChangeSet | {'StackName':'app','ChangeSetName':'c'} | {}
		cfn.DescribeStacks | {'StackName':'app'} | {'Stacks':[{'StackStatus':'CREATE_COMPLETE','Description':'stale'}]}
		cfn.DescribeStacks | {'StackName':'app'} | {'Stacks':[{'StackStatus':'UPDATE_IN_PROGRESS'}]}
		cfn.DescribeStacks | {'StackName':'app'} | {'Stacks':[{'StackStatus':'UPDATE_COMPLETE'}]}
		cfn.DetectStackDrift | {'StackName':'app'} | {'StackDriftDetectionId':'drift-0001'}
		cfn.DescribeStackDriftDetectionStatus | {'StackDriftDetectionId':'drift-0001'} | {'DetectionStatus':'DETECTION_IN_PROGRESS'}
		cfn.DescribeStackDriftDetectionStatus | {'StackDriftDetectionId':'drift-0001'} | {'DetectionStatus':'DETECTION_COMPLETE'}
		cfn.CreateStackSet | {'StackSetName':'fleet'} | {}
		cfn.CreateStackInstances | {'StackSetName':'fleet'} | {'OperationId':'operation-0002'}
		cfn.DescribeStackSetOperation | {'StackSetName':'fleet','OperationId':'operation-0002'} | {'StackSetOperation':{'Status':'RUNNING'}}
		cfn.DescribeStackSetOperation | {'StackSetName':'fleet','OperationId':'operation-0002'} | {'StackSetOperation':{'Status':'SUCCEEDED'}}
		cfn.CreateStackRefactor | {'StackDefinitions':[{'StackName':'app'}]} | {'StackRefactorId':'refactor-0003'}
		cfn.DescribeStackRefactor | {'StackRefactorId':'refactor-0003'} | {'Status':'CREATE_COMPLETE','ExecutionStatus':'AVAILABLE'}
		cfn.ExecuteStackRefactor | {'StackRefactorId':'refactor-0003'} | {}
		cfn.DescribeStackRefactor | {'StackRefactorId':'refactor-0003'} | {'Status':'CREATE_COMPLETE','ExecutionStatus':'EXECUTE_IN_PROGRESS'}
		cfn.DescribeStackRefactor | {'StackRefactorId':'refactor-0003'} | {'Status':'CREATE_COMPLETE','ExecutionStatus':'EXECUTE_COMPLETE'}
		cloudcontrol.CreateResource | {'TypeName':'AWS::SQS::Queue','DesiredState':'{}'} | {'ProgressEvent':{'RequestToken':'request-0004'}}
		cloudcontrol.GetResourceRequestStatus | {'RequestToken':'request-0004'} | {'ProgressEvent':{'OperationStatus':'IN_PROGRESS'}}
		cloudcontrol.GetResourceRequestStatus | {'RequestToken':'request-0004'} | {'ProgressEvent':{'OperationStatus':'SUCCESS'}}`))
	var got []string
	for _, wait := range gjson.Get(file, "steps.#(wait)#").Array() {
		got = append(got, fmt.Sprintf("%s %s%s %s", wait.Get("wait"), wait.Get("of"), wait.Get("id"), wait.Get("status")))
	}
	const want = `stack app%{uid1} CREATE_COMPLETE
change-set %{ChangeSetId1} CREATE_COMPLETE
stack app%{uid1} UPDATE_COMPLETE
drift-detection %{StackDriftDetectionId1} DETECTION_COMPLETE
stack-set-operation fleet%{uid1}%{OperationId1} SUCCEEDED
refactor %{StackRefactorId1} CREATE_COMPLETE
refactor-execution %{StackRefactorId1} EXECUTE_COMPLETE
resource-request %{RequestToken1} SUCCESS`
	if strings.Join(got, "\n") != want || strings.Contains(file, "IN_PROGRESS") || strings.Contains(file, "stale") {
		t.Errorf("the waits are\n%s\nin %s", strings.Join(got, "\n"), file)
	}
}

func TestSecretsAndOtherPeoplesThingsStayOut(t *testing.T) {
	file := composed(t, captureOf(`
		secretsmanager.GetSecretValue | {'SecretId':'outside'} | {'SecretString':'hush-read'}
		ssm.PutParameter | {'Name':'/copy','Type':'String','Value':'x hush-read'} | {'Version':1}
		ssm.PutParameter | {'Name':'/safe','Type':'SecureString','Value':'hush'} | {'Version':1}
		s3.PutObject | {'Bucket':'there','Key':'.env','Body':'DB_PASSWORD=hush-in-a-file'} | {}
		cfn.CreateStack | {'StackName':'app','TemplateBody':'Parameters: {P: {Type: String, NoEcho: true, Default: hush-default}}\nResources:\n  Db:\n    Type: AWS::RDS::DBInstance\n    Properties:\n      MasterUserPassword: >-\n        hush\n        folded'} | {}
		dynamodb.CreateTable | {'TableName':'users'} | {}
		dynamodb.PutItem | {'TableName':'users','Item':{'password':{'S':'hush-in-an-item'}}} | {}
		iam.CreateUser | {'UserName':'deployer'} | {}
		iam.CreateAccessKey | {'UserName':'deployer'} | {'AccessKey':{'SecretAccessKey':'hush-generated'}}
		iam.DeleteRole | {'RoleName':'outside'} | {}
		sqs.PurgeQueue | {'QueueUrl':'https://sqs.eu-west-1.amazonaws.com/111122223333/outside'} | {}`))
	if steps := gjson.Get(file, "steps").Raw; strings.Contains(file, "hush") || strings.Contains(steps, "outside") ||
		!strings.Contains(steps, "there%{uid1}") || !strings.Contains(steps, "iam.CreateAccessKey") || !strings.Contains(file, "iam.DeleteRole (1)") {
		t.Error(file)
	}
}

const appID = "arn:aws:cloudformation:eu-west-1:111122223333:stack/app/1234abcd"

func TestADeletedStackIsAwaitedByItsID(t *testing.T) {
	file := composed(t, captureOf(strings.ReplaceAll(`
		cfn.CreateStack | {'StackName':'app'} | {'StackId':'#'}
		cfn.DeleteStack | {'StackName':'app'} | {}
		cfn.DescribeStacks | {'StackName':'app'} | {'Stacks':[{'StackId':'#','StackStatus':'DELETE_COMPLETE'}]}`, "#", appID)))
	if got := gjson.Get(file, "steps|@reverse|0|@ugly").Raw; got != `{"wait":"stack","id":"%{StackId1}","status":"DELETE_COMPLETE"}` {
		t.Errorf("the last step is %s", got)
	}
}

func TestAResourceMayBeNamedAsItsStackIs(t *testing.T) {
	c := captureOf(`
		cfn.CreateStack | {'StackName':'long-name'} | {'StackId':'arn:aws:cloudformation:eu-west-1:111122223333:stack/long-name/1234abcd'}
		cfn.DescribeStackResource | {'StackName':'long-name','LogicalResourceId':'Group'} | {}`)
	id := c.Calls[0].Reply["StackId"].(string)
	c.Histories = map[string][]any{id: {document{"StackId": id, "LogicalResourceId": "Group", "PhysicalResourceId": "long-name"}}}
	if got := gjson.Get(composed(t, c), "steps.#.input.StackName|@ugly").Raw; got != `["long-name-%{uid1}","long-name-%{uid1}"]` {
		t.Errorf("got %s", got)
	}
}

func TestOutputsKeepTheirShapeAndAWSsWords(t *testing.T) {
	userData := base64.StdEncoding.EncodeToString([]byte("#!/bin/sh\nstart --stack app"))
	for value, want := range map[string]string{
		"db.8w7is201wmk5.eu-west-1.rds.amazonaws.com:3306":               "db.<any>.%{region}.rds.amazonaws.com:3306",
		"cache.qwxzkj.euw1.cache.amazonaws.com":                          "cache.<any>.<any>.cache.amazonaws.com",
		"https://d111abcdef8.cloudfront.net/app":                         "https://<any>.cloudfront.net/app%{uid1}",
		"log-group:app:* app:*":                                          "log-group:app%{uid1}:* app:*",
		"app/web/bf09cfb2f02e603b":                                       "app/web/<hex:1>",
		"2600:1f18:edd2:3700::/56 54.3.2.1 10.0.0.0/16":                  "<any>/56 <any> 10.0.0.0/16",
		"ACTIVE Z39GA3ZFZQR07R Written1234":                              "ACTIVE <any> Written1234",
		"arn:aws:secretsmanager:eu-west-1:111122223333:secret:db-pPfNxL": "arn:%{partition}:secretsmanager:%{region}:%{account}:secret:db-<any>",
		userData: "<any>",
	} {
		file := composed(t, captureOf(`
			cfn.CreateStack | {'StackName':'app','TemplateBody':'10.0.0.0/16 Written1234'} | {'StackId':'`+appID+`'}
			cfn.DescribeStacks | {'StackName':'app'} | {'Stacks':[{'StackStatus':'CREATE_COMPLETE','Outputs':[{'OutputValue':'`+value+`'}]}]}`))
		if got := gjson.Get(file, "steps.2.checks.0.expect.Stacks.0.Outputs.0.OutputValue").Str; got != want {
			t.Errorf("%s became %s, want %s", value, got, want)
		}
	}
}

func TestAStacksNameMayBeAWordOfAWSs(t *testing.T) {
	for name, text := range map[string]string{
		"vpc": "Domain: vpc", "redis": "Engine: redis", "ecs": "Service: ecs-tasks.amazonaws.com", "lambda": "TargetType: lambda", "db": "Default: db.t3.micro", "S": "AttributeType: S",
		"service": "arn:${AWS::Partition}:ecs:${AWS::Region}:${AWS::AccountId}:service/*",
	} {
		file := composed(t, captureOf(`cfn.CreateStack | {'StackName':'`+name+`','TemplateBody':'`+text+` `+name+`-Export'} | {}`))
		if got := gjson.Get(file, "steps.0.input.TemplateBody").Str; got != text+" "+name+"%{uid1}-Export" {
			t.Errorf("for the stack %s, %s became %s", name, text, got)
		}
	}
}

func TestANameGainsNoHyphenAndALongOneNoLength(t *testing.T) {
	for name, want := range map[string]string{
		"jobs": "jobs%{uid1}", "my-jobs": "my-jobs-%{uid1}", "default": "default", "a-name-that-fills-32-characters1": "a-name-that-fills-32-cha%{uid1}",
	} {
		const template = "Resources: {G: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Name: %s}}}"
		file := composed(t, captureOf(`cfn.CreateStack | {'StackName':'app','TemplateBody':'`+fmt.Sprintf(template, name)+`'} | {}`))
		if got := gjson.Get(file, "steps.0.input.TemplateBody").Str; got != fmt.Sprintf(template, want) {
			t.Errorf("%s became %s", name, got)
		}
	}
}

func TestASecretIsHiddenInsideBase64(t *testing.T) {
	encoded := func(secret string) string {
		return base64.StdEncoding.EncodeToString([]byte("a login " + secret + "\n"))
	}
	file := composed(t, captureOf(`cfn.CreateStack | {'StackName':'app','TemplateBody':'UserData: `+encoded("hush-hush")+
		`','Parameters':[{'ParameterKey':'Password','ParameterValue':'hush-hush'}]} | {}`))
	if !strings.Contains(file, "UserData: "+encoded("MaskedSecret1")) {
		t.Error(file)
	}
}

func TestASetDoesNotImportTheOriginalStack(t *testing.T) {
	file := composed(t, captureOf(`
		cfn.CreateStackSet | {'StackSetName':'fleet'} | {}
		cfn.ImportStacksToStackSet | {'StackSetName':'fleet','StackIds':['`+appID+`']} | {}`))
	if strings.Contains(gjson.Get(file, "steps").Raw, "Import") {
		t.Error(file)
	}
}

// FuzzTemplate sends any text as a template, with a secret beside it.
func FuzzTemplate(f *testing.F) {
	f.Add(`
Parameters: {Password: {Type: String, NoEcho: true, MinLength: 8}, Name: {Type: String, Default: jobs}}
Mappings: {M: {a: {b: c}}}
Resources:
  Q: {Type: AWS::SQS::Queue, Properties: {QueueName: !If [C, !Sub ['${Name}-${v}', {v: !FindInMap [M, a, b]}], !Join [-, [a, !Ref Name]]]}}
  Child: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: 'https://b.s3.amazonaws.com/k', Parameters: {P: !Ref Password}}}`)
	f.Fuzz(func(t *testing.T, body string) {
		c := captureOf(`cfn.CreateStack | {'StackName':'app','Parameters':[{'ParameterKey':'Password','ParameterValue':'hush-hush'}]} | {}`)
		c.Calls[0].Input["TemplateBody"] = body
		if text, _ := Scenario(&scenariofile.File{Name: "captured/test"}, c, aws.Credentials{}); strings.Contains(string(text), "hush-hush") {
			t.Fatalf("the secret is in %s", text)
		}
	})
}

// tenTimes measures a capture of 500 calls and one of 5,000. Each round is five calls, with its number in the place of @.
func tenTimes(b *testing.B, round string) {
	for _, calls := range []int{500, 5000} {
		b.Run(strconv.Itoa(calls), func(b *testing.B) {
			var lines strings.Builder
			for i := range calls / 5 {
				lines.WriteString(strings.ReplaceAll(round, "@", strconv.Itoa(1000+i)))
			}
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				c := captureOf(lines.String())
				b.StartTimer()
				if file := composed(b, c); strings.Contains(file, "left out") || strings.Contains(file, "Only the first") {
					b.Fatal("not every call was used")
				}
			}
		})
	}
}

// Every stack has its own name, ids, template and secret.
func BenchmarkTenTimesTheCapturedCalls(b *testing.B) {
	tenTimes(b, strings.ReplaceAll(`
		cfn.CreateStack | {'StackName':'app-@','TemplateBody':'Parameters: {Token: {Type: String, NoEcho: true}, Name: {Type: String}}\nResources: {Q@: {Type: AWS::SQS::Queue, Properties: {QueueName: {Ref: Name}}}}','Parameters':[{'ParameterKey':'Name','ParameterValue':'jobs-@'},{'ParameterKey':'Token','ParameterValue':'secret-@-value'}]} | {'StackId':'#'}
		cfn.DescribeStacks | {'StackName':'#'} | {'Stacks':[{'StackId':'#','StackStatus':'CREATE_IN_PROGRESS'}]}
		cfn.DescribeStacks | {'StackName':'#'} | {'Stacks':[{'StackId':'#','StackStatus':'CREATE_COMPLETE','CreationTime':'2026-01-01T00:00:00.@Z'}]}
		cfn.ListStackResources | {'StackName':'#'} | {'StackResourceSummaries':[{'LogicalResourceId':'Q','PhysicalResourceId':'app-@-Q-X@YZ9ABC'}]}
		cfn.DeleteStack | {'StackName':'#'} | {}`, "#", "arn:aws:cloudformation:eu-west-1:111122223333:stack/app-@/0a1b@c3d"))
}

// Every update has another template, and keeps a parameter's value, so any value may meet any template.
func BenchmarkTenTimesTheCapturedUpdates(b *testing.B) {
	tenTimes(b, strings.ReplaceAll(`
		cfn.CreateChangeSet | {'StackName':'app','ChangeSetType':'CREATE','ChangeSetName':'c@','TemplateBody':'Description: v@\nParameters: {Kept: {Type: String}, Name: {Type: String}}\nResources: {Q: {Type: AWS::SQS::Queue, Properties: {QueueName: {Ref: Name}}}}','Parameters':[{'ParameterKey':'Name','ParameterValue':'jobs-@'},{'ParameterKey':'Kept','UsePreviousValue':true}]} | {'Id':'#'}
		cfn.DescribeChangeSet | {'ChangeSetName':'#'} | {'ChangeSetId':'#','Status':'CREATE_COMPLETE'}
		cfn.ExecuteChangeSet | {'ChangeSetName':'#'} | {}
		cfn.DescribeStacks | {'StackName':'app'} | {'Stacks':[{'StackStatus':'UPDATE_IN_PROGRESS'}]}
		cfn.DescribeStacks | {'StackName':'app'} | {'Stacks':[{'StackStatus':'UPDATE_COMPLETE','Description':'v@'}]}`, "#", "arn:aws:cloudformation:eu-west-1:111122223333:changeSet/c@/0a1b@c3d"))
}
