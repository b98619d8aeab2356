package main

import (
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// forbidStranding fails the test if a root is deleted while a stack below it is in the middle of an update.
func (s *standIn) forbidStranding() {
	next := s.served
	s.served = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if form, _ := url.ParseQuery(bodyOf(r)); form.Get("Action") == "DeleteStack" {
			for _, stack := range s.stacks(r) {
				waits := strings.HasPrefix(stack.StackStatus, "UPDATE_") && strings.HasSuffix(stack.StackStatus, "_IN_PROGRESS")
				if waits && stack.RootID != "" && nameOfStack(stack.RootID) == nameOfStack(form.Get("StackName")) && !s.refusesDeletion(r, stack.RootID) {
					s.t.Errorf("%s was deleted while %s was %s", stack.RootID, stack.StackName, stack.StackStatus)
				}
			}
		}
		next.ServeHTTP(w, r)
	})
}

type listedStack struct {
	StackName, StackStatus string
	StackID                string `xml:"StackId"`
	RootID                 string `xml:"RootId"`
}

// stacks asks the emulator itself, in the region of a request.
func (s *standIn) stacks(like *http.Request) (all []listedStack) {
	for form := (url.Values{"Action": {"DescribeStacks"}}); ; {
		request, reply := like.Clone(like.Context()), httptest.NewRecorder()
		setBody(request, form.Encode())
		s.emulator.ServeHTTP(reply, request)
		var page struct {
			Stacks []listedStack `xml:"DescribeStacksResult>Stacks>member"`
			Next   string        `xml:"DescribeStacksResult>NextToken"`
		}
		if reply.Code != http.StatusOK || xml.Unmarshal(reply.Body.Bytes(), &page) != nil {
			continue // throttled
		}
		if all = append(all, page.Stacks...); page.Next == "" {
			return all
		}
		form.Set("NextToken", page.Next)
	}
}

func (s *standIn) refusesDeletion(like *http.Request, id string) bool {
	for _, stack := range s.stacks(like) {
		if stack.StackID == id {
			return strings.HasSuffix(stack.StackStatus, "_IN_PROGRESS")
		}
	}
	return false
}

func TestStandInTreeFinishesItsRollbackBeforeItIsDeleted(t *testing.T) {
	t.Parallel()
	s := newStandIn(t, 1)
	s.forbidStranding()
	// The scenario stops with one child stuck and its sibling waiting, since its own continuation is refused.
	refused := false
	s.onRequest(func(w http.ResponseWriter, body string) bool {
		first := !refused && strings.HasPrefix(body, "Action=ContinueUpdateRollback")
		refused = refused || first
		return first && refuse(w, "AccessDenied")
	})
	s.says(s.parity(1, onAWS("record", stuckTree)...), "1 failed and not written")
	s.mustBeEmpty()
}

// stuckTree is a scenario that ends with one child failed in its rollback and another waiting.
const stuckTree = "--focus=when-one-child-fails-to-roll-back-its-sibling-waits"

func TestStandInTreeThatCannotRollBackIsLeftWholeForASweep(t *testing.T) {
	t.Parallel()
	s, refused := newStandIn(t, 1), false
	s.forbidStranding()
	s.onRequest(func(w http.ResponseWriter, body string) bool {
		if refused && strings.HasPrefix(body, "Action=Delete") {
			t.Errorf("after the rollback was refused: %s", body)
		}
		continues := strings.HasPrefix(body, "Action=ContinueUpdateRollback")
		refused = refused || continues
		return continues && refuse(w, "AccessDenied")
	})
	s.says(s.parity(1, withLedger("record", stuckTree)...), "nothing more was deleted")
	s.says(s.parity(1, withLedger("sweep")...), "Not swept")

	// The sweep's first looks show the root as it was before the update.
	looks := 0
	s.onRequest(nil)
	s.served = rewriting("DescribeStacks", func(reply string) string {
		if strings.Contains(reply, "<RootId>") || !strings.Contains(reply, "<StackStatus>UPDATE_ROLLBACK_FAILED") {
			return reply
		}
		if looks++; looks > 4 {
			return reply
		}
		return strings.Replace(reply, "UPDATE_ROLLBACK_FAILED", "CREATE_COMPLETE", 1)
	})(s.served)
	s.parity(0, withLedger("sweep")...)
	s.mustBeEmpty()
}

func TestStandInScenarioMayNotStrandItsOwnStacks(t *testing.T) {
	t.Parallel()
	s := newStandIn(t, 1)
	s.forbidStranding()
	const child = `C: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: \"https://b-%{uid1}.s3.%{region}.amazonaws.com.cn/KEY\"}}`
	upload := func(key string) string {
		return `{'call': 's3.PutObject', 'input': {'Bucket': 'b-%{uid1}', 'Key': '` + key + `', 'Body': 'Resources: {` + key + `: {Type: AWS::SNS::Topic}}'}},`
	}
	s.write("mine/a.json", `{'name': 'mine/rash', 'steps': [
		{'call': 's3.CreateBucket', 'input': {'Bucket': 'b-%{uid1}', 'CreateBucketConfiguration': {'LocationConstraint': '%{region}'}}},`+upload("Old")+upload("New")+`
		{'call': 'cloudformation.CreateStack', 'input': {'StackName': 's-%{uid1}', 'TemplateBody': 'Resources: {`+strings.Replace(child, "KEY", "Old", 1)+`}'}},
		{'wait': 'stack', 'id': 's-%{uid1}', 'status': 'CREATE_COMPLETE'},
		{'call': 'cloudformation.UpdateStack', 'input': {'StackName': 's-%{uid1}', 'DisableRollback': true, 'TemplateBody':
			'Resources: {`+strings.Replace(child, "KEY", "New", 1)+`, Bad: {Type: AWS::SNS::Topic, DependsOn: C, Properties: {TopicName: not valid}}}'}},
		{'wait': 'stack', 'id': 's-%{uid1}', 'status': 'UPDATE_FAILED'},
		{'call': 'cloudformation.DeleteStack', 'input': {'StackName': 's-%{uid1}'}}]}`)
	s.says(s.parity(1, onAWS("run", "mine")...), "could strand its nested stacks")
	s.mustBeEmpty()
}

// Each run resumes the last, so the kills fall throughout the recording.
func TestStandInIsSweptAfterKillsThroughoutARecording(t *testing.T) {
	t.Parallel()
	s, random, kills := newStandIn(t, 3), rand.New(rand.NewPCG(3, 4)), 0
	s.forbidStranding()
	// To resume, a run tries all that is recorded on the built-in emulator. Shards keep that short.
	for shard := range sized(1, 20) {
		args := withLedger("record", "--missing", "--verify=false", "--procs", "1", emulatorPasses, "--shard", fmt.Sprintf("%d/%d", shard+1, sized(60, 20)))
		for s.signalAt(20+random.IntN(sized(150, 1500)), 0, os.Kill, args...) < 0 && !t.Failed() {
			if kills++; kills > 400 {
				t.Fatal("the recording does not get to its end")
			}
			s.parity(0, withLedger("sweep")...)
			s.mustBeEmpty()
		}
		s.says(s.parity(0, args...), "Nothing is missing")
	}
	if t.Logf("%d kills", kills); kills == 0 {
		t.Error("so nothing was tested")
	}
}

func TestStandInRecordsWithinABudget(t *testing.T) {
	t.Parallel()
	s := newStandIn(t, 1)
	const some = "--focus=^(nochange|exports)/an-"
	s.says(s.parity(0, "record", "--target", "aws", "--dry-run", some), "That would take about ")
	s.says(s.parity(0, onAWS("record", "--budget", "2m", "--procs", "2", "--verify=false", some)...), "The budget of 2m0s covers")
	first := s.files("snapshots")
	s.parity(0, onAWS("record", "--budget", "2m", "--procs", "2", "--verify=false", some)...)
	if second := s.files("snapshots"); len(first) == 0 || len(second) <= len(first) {
		t.Errorf("two budgets gave %d and then %d snapshots", len(first), len(second))
	}
	s.says(s.parity(2, onAWS("record", "--budget", "1ms", some)...), "too short")

	areas := regexp.MustCompile(`(?m)^new +(\w+)/`).FindAllStringSubmatch(
		newStandIn(t, 1).parity(0, onAWS("record", "--budget", "9h", "--procs", "1", "--verify=false", "--focus=^(nochange|exports|deletion|events)/an-e")...), -1)
	isOther := func(area []string) bool { return area[1] != "nochange" }
	if i := slices.IndexFunc(areas, isOther); i < 1 || slices.ContainsFunc(areas[i:], func(area []string) bool { return !isOther(area) }) {
		t.Errorf("the headline area did not come first: %v", areas)
	}
}
