package normalise

import (
	"strings"
	"testing"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// A world is one play on one target: it fills the @words of a test's documents.
type world struct {
	identity transcript.Identity
	uid      string
	words    []string
}

var (
	here = world{transcript.Identity{Account: "111122223333", Region: "us-east-1", Partition: "aws", CallerARN: "arn:aws:iam::111122223333:root"},
		"a1b2c3d4", []string{"@uuid", "0f8fad5b-d9cb-469f-a165-70867728950e", "@tail", "K3JD8WPQ1XZA", "@other", "QWERTYUIOPAS", "@time", "2026-01-02T03:04:05.678Z", "@host", "http://127.0.0.1:4566"}}
	there = world{transcript.Identity{Account: "999988887777", Region: "cn-north-1", Partition: "aws-cn", CallerARN: "arn:aws-cn:iam::999988887777:user/alice"},
		"ffee0099", []string{"@uuid", "7c9e6679-7425-40de-944b-e07fc1f90ae7", "@tail", "zq81mmv0aa7cd", "@other", "0abc12345678", "@time", "2027-11-12T13:14:15Z", "@host", "https://sqs.cn-north-1.amazonaws.com.cn"}}
)

func (w world) doc(t *testing.T, text string) map[string]any {
	t.Helper()
	text = strings.ReplaceAll(text, "@stack", "arn:@partition:cloudformation:@region:@account:stack/web-@uid/@uuid")
	text = strings.NewReplacer(append([]string{"'", `"`, "@uid", w.uid, "@account", w.identity.Account, "@region", w.identity.Region,
		"@partition", w.identity.Partition, "@suffix", URLSuffix(w.identity.Partition)}, w.words...)...).Replace(text)
	doc, err := pattern.Decode([]byte(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return doc.(map[string]any)
}

// play deploys a template and observes one reply.
func (w world) play(t *testing.T, template, reply string) *transcript.Transcript {
	create := transcript.Call{Operation: "cloudformation.CreateStack", Input: w.doc(t, `{'StackName':'web-@uid'}`), Reply: w.doc(t, `{'StackId':'@stack'}`)}
	create.Input["TemplateBody"] = template
	read := transcript.Call{Operation: "cloudformation.DescribeStacks", Input: w.doc(t, `{'StackName':'@stack'}`), Reply: w.doc(t, reply)}
	return &transcript.Transcript{
		Identity: w.identity, UIDs: []string{w.uid}, Calls: []transcript.Call{create, read},
		Observations: []transcript.Observation{{Key: "seen", Call: 2, Value: read.Reply}},
	}
}

func patternOf(t *testing.T, play *transcript.Transcript) any {
	t.Helper()
	want, err := New(play).Pattern(play.Observations[0])
	if err != nil {
		t.Fatal(err)
	}
	return want
}

func fits(want any, play *transcript.Transcript) bool {
	return pattern.Fits(want, events.Steady(play.Observations[0].Value), Variables(play))
}

func TestTwoTargetsGiveOnePattern(t *testing.T) {
	const template = "Resources: {Topic: {}}\nA: !Sub ${AWS::StackName}-queue ${AWS::Partition}\nB: arn:aws:iam::aws:policy/ReadOnlyAccess\nC: us-east-1"
	for name, c := range map[string]struct{ reply, want string }{
		"a stack":     {`{'StackId':'@stack','StackName':'web-@uid','CreationTime':'@time'}`, `{'CreationTime':'<any>','StackId':'<stack-id:1>','StackName':'web-%{uid1}'}`},
		"a child":     {`{'Reason':'web-@uid-Kid-@tail failed','StackId':'arn:@partition:cloudformation:@region:@account:stack/web-@uid-Kid-@tail/@other'}`, `{'Reason':'<stack-name:1> failed','StackId':'<stack-id:1>'}`},
		"an ARN":      {`{'PhysicalResourceId':'arn:@partition:sns:@region:@account:web-@uid-Topic-@tail','V':'web-@uid-Topic-@tail'}`, `{'PhysicalResourceId':'arn:%{partition}:sns:%{region}:%{account}:<physical-id:1>','V':'<physical-id:1>'}`},
		"unlearnt":    {`{'A':'web-@uid-Topic-@other','B':'vpc-@tail','C':'@uuid','D':'read-only-configuration'}`, `{'A':'<physical-id:1>','B':'<physical-id:2>','C':'<uuid:1>','D':'read-only-configuration'}`},
		"a queue":     {`{'PhysicalResourceId':'@host/@account/web-@uid-queue'}`, `{'PhysicalResourceId':'<any>/%{account}/web-%{uid1}-queue'}`},
		"a bucket":    {`{'A':'b.s3.@suffix','B':'b.s3.@region.@suffix','C':'sns.amazonaws.com','D':'@regiona'}`, `{'A':'b.s3.%{urlSuffix}','B':'b.s3.%{region}.%{urlSuffix}','C':'sns.amazonaws.com','D':'%{region}a'}`},
		"written":     {`{'A':'arn:aws:iam::aws:policy/ReadOnlyAccess','B':'us-east-1','C':'@partition'}`, `{'A':'arn:aws:iam::aws:policy/ReadOnlyAccess','B':'us-east-1','C':'%{partition}'}`},
		"a message":   {`{'Message':'no [B, A] (Status Code: 400, Request ID: @other) (RequestToken: @uuid)'}`, `{'Message':'no [<set>A, B</set>] (Status Code: 400, Request ID: <any>) (RequestToken: <any>)'}`},
		"JSON":        {`{'ResourceProperties':'{\'Name\':\'web-@uid\',\'ETag\':\'e\'}'}`, `{'ResourceProperties':{'ETag':'e','Name':'web-%{uid1}'}}`},
		"a wait":      {`{'PhysicalResourceId':'@stack/@other/Topic','Z':'@stack'}`, `{'PhysicalResourceId':'<physical-id:1>','Z':'<stack-id:1>'}`},
		"a handle":    {`{'PhysicalResourceId':'@host/waits/@uuid/Topic'}`, `{'PhysicalResourceId':'<physical-id:1>'}`},
		"two holes":   {`{'A':'@stack/@time/x','Z':'@stack'}`, `{'A':'<any>/x','Z':'<stack-id:1>'}`},
		"a partition": {`{'A':'in @partition now','B':'aws:cloudformation:stack-name'}`, `{'A':'in %{partition} now','B':'aws:cloudformation:stack-name'}`},
		"a key":       {`{'web-@uid':null,'E':[],'F':''}`, `{'E':[],'F':'','web-%{uid1}':null}`},
		"lookalikes":  {`{'$oneOf':'<any> <id:1> %{region}'}`, `{'%{$}oneOf':'%{<}any> %{<}id:1> %{%}{region}'}`},
	} {
		for _, w := range []world{here, there} {
			play := w.play(t, template, c.reply)
			want := patternOf(t, play)
			if got := strings.ReplaceAll(string(result.JSON(want)), `"`, "'"); got != c.want {
				t.Errorf("%s in %s:\n got %s\nwant %s", name, w.identity.Region, got, c.want)
			}
			if !fits(want, play) {
				t.Errorf("%s does not fit its own pattern", name)
			}
		}
	}
}

func TestAShortIDCorruptsNothing(t *testing.T) {
	play := here.play(t, "", `{'PhysicalResourceId':'200','OutputValue':'200','HTTPStatus':200,'Code':'200','Message':'Status Code: 200'}`)
	const want = `{"Code":"200","HTTPStatus":200,"Message":"Status Code: 200","OutputValue":"<physical-id:1>","PhysicalResourceId":"<physical-id:1>"}`
	if got := string(result.JSON(patternOf(t, play))); got != want {
		t.Error(got)
	}
}

func TestNumbersDoNotDependOnTheOrderOfAList(t *testing.T) {
	a, b := `{'LogicalResourceId':'A','PhysicalResourceId':'@tail'}`, `{'LogicalResourceId':'B','PhysicalResourceId':'@other'}`
	first := result.JSON(patternOf(t, here.play(t, "", `{'StackResources':[`+a+`,`+b+`]}`)))
	second := result.JSON(patternOf(t, there.play(t, "", `{'StackResources':[`+b+`,`+a+`]}`)))
	if string(first) != string(second) {
		t.Errorf("%s\n%s", first, second)
	}
}

func TestAnAuthorsMasks(t *testing.T) {
	play := here.play(t, "", `{'A':'port 81','B':[3],'C':'x','L':[2,1]}`)
	play.Observations[0].Unordered = []string{"L"}
	play.Observations[0].Masks = []transcript.Mask{{Regexp: `port (\d+)`, Kind: "port"}, {Path: "$.B"}, {Path: "$.C", Kind: "c"}}
	const want = `{"A":"port <port:1>","B":"<any>","C":"<c:1>","L":{"$unordered":[1,2]}}`
	if got := string(result.JSON(patternOf(t, play))); got != want {
		t.Error(got)
	}
}

// failure plays a create that Bad fails. Each event is "id status reason", oldest first.
func failure(t *testing.T, listed string, events ...string) *transcript.Transcript {
	const template = "Resources:\n  Base: {Type: T}\n  Bad: {Type: T, DependsOn: Base}\n  After: {Type: T, Properties: {A: !Sub '${Bad.Arn}'}}\n  Sibling: {Type: T}"
	var list []string
	for _, event := range append(events, "web-@uid ROLLBACK_IN_PROGRESS The following resource(s) failed to create: ["+listed+"]. Rollback requested by user.") {
		f := strings.SplitN(event+" ", " ", 3)
		list = append([]string{`{'EventId':'e','StackId':'@stack','StackName':'web-@uid','LogicalResourceId':'` + f[0] +
			`','ResourceStatus':'` + f[1] + `','ResourceStatusReason':'` + strings.TrimSpace(f[2]) + `'}`}, list...)
	}
	play := here.play(t, template, `{'StackEvents':[`+strings.Join(list, ",")+`]}`)
	o := &play.Observations[0]
	o.Value, o.Events = pattern.Events.Apply(play.Calls[1].Reply["StackEvents"]), true
	return play
}

func TestEveryOutcomeOfARaceGivesOnePattern(t *testing.T) {
	const base, bad = "Base CREATE_COMPLETE", "Bad CREATE_FAILED no"
	want := patternOf(t, failure(t, "Bad", base, bad))
	for name, play := range map[string]*transcript.Transcript{
		"cancelled":        failure(t, "Sibling, Bad", base, bad, "Sibling CREATE_FAILED Resource creation cancelled"),
		"completed":        failure(t, "Bad", "Sibling CREATE_COMPLETE", base, bad),
		"a sometime event": failure(t, "Bad", "Base CREATE_IN_PROGRESS Eventual consistency check initiated", base, bad),
	} {
		if got := result.JSON(patternOf(t, play)); string(got) != string(result.JSON(want)) || !fits(want, play) {
			t.Errorf("%s: got %s\nwant %s", name, got, result.JSON(want))
		}
	}
	for name, play := range map[string]*transcript.Transcript{
		"a dependant started":    failure(t, "Bad", base, bad, "After CREATE_IN_PROGRESS"),
		"a dependency did not":   failure(t, "Bad", bad),
		"the wrong one is named": failure(t, "Sibling", base, bad),
	} {
		if fits(want, play) {
			t.Errorf("%s, and it still fits", name)
		}
	}
}

func TestAPinFitsFreshIDsButNotAnotherValue(t *testing.T) {
	const reply = `{'Reason':'@stack failed at @time in web-@uid'}`
	play := here.play(t, "", reply)
	d := result.Difference{Path: "Reason", Got: result.JSON(play.Calls[1].Reply["Reason"])}
	New(play).Pin(&d)
	pinned, _ := pattern.Decode(d.Pattern)
	again := there.doc(t, reply)["Reason"].(string)
	if !pattern.Fits(pinned, again, nil) || pattern.Fits(pinned, strings.Replace(again, "failed", "ended", 1), nil) {
		t.Errorf("pinned as %s", d.Pattern)
	}
}

func TestFingerprint(t *testing.T) {
	const template = "A: us-east-1\nB: 1\n"
	want := Fingerprint(here.play(t, template, `{}`))

	same := there.play(t, strings.ReplaceAll(template, "\n", "\r\n"), `{'More':'x'}`)
	same.Calls = append(same.Calls, same.Calls[0], same.Calls[1], transcript.Call{Operation: "cloudformation.DeleteStack", Purpose: transcript.Cleanup})
	if Fingerprint(same) != want {
		t.Error("another target, a repeat, a poll or clean-up changed it")
	}
	archive := here.play(t, template, `{}`)
	archive.Calls[0].Input["TemplateBody"] = map[string]any{"base64": "UEsA/w=="}
	if Fingerprint(archive) != Fingerprint(here.play(t, "PK\x00", `{}`)) {
		t.Error("the bytes of an archive changed it")
	}
	option := here.play(t, template, `{}`)
	option.Calls[0].Input["DisableRollback"] = true
	if Fingerprint(option) == want || Fingerprint(here.play(t, "A: us-east-1\nB: 2\n", `{}`)) == want {
		t.Error("another option or template did not change it")
	}
}
