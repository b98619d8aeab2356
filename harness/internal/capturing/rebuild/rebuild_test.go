package rebuild

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/history"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// saved gives events as the AWS CLI saves them. The lines are "STACK LOGICAL_ID STATUS REASON", oldest
// first. A logical id that starts with Child is a nested stack of that name, and any other is a queue.
func saved(t testing.TB, lines string) (path string) {
	idOf := func(stack string) string {
		return "arn:aws:cloudformation:eu-west-1:111122223333:stack/" + stack + "/1234abcd"
	}
	var all []object
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		words := append(strings.SplitN(strings.TrimSpace(line), " ", 4), "", "", "")
		event := object{
			"StackId": idOf(words[0]), "StackName": words[0], "EventId": strconv.Itoa(len(all)), "Timestamp": time.Unix(int64(len(all)), 0).UTC(),
			"LogicalResourceId": words[1], "PhysicalResourceId": "id-of-" + words[1], "ResourceType": "AWS::SQS::Queue",
			"ResourceStatus": words[2], "ResourceStatusReason": words[3],
		}
		if words[1] == words[0] || strings.HasPrefix(words[1], "Child") {
			event["ResourceType"], event["PhysicalResourceId"] = events.StackType, idOf(words[1])
		}
		all = append(all, event)
	}
	slices.Reverse(all)
	path = filepath.Join(t.TempDir(), "events.json")
	if err := os.WriteFile(path, result.JSON(object{"StackEvents": all}), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// capture does what the command does with a file of events, and perhaps a template.
func capture(path, body string) (file *scenariofile.File, err error) {
	var request Request
	if body != "" {
		if request.Template, err = ParseTemplate(body); err != nil {
			return nil, err
		}
	}
	if request.History, err = history.Read([]string{path}, ""); err != nil {
		return nil, err
	}
	if request.Episode, err = history.Episode(request.History.Operations(), ""); err != nil {
		return nil, err
	}
	if file, err = Scenario(request); err != nil {
		return nil, err
	}
	file.Name = "captured/test"
	_, err = file.Marshal()
	return file, err
}

// each repeats some lines, with a number in the place of @.
func each(count int, lines string) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(strings.ReplaceAll(lines, "@", strconv.Itoa(i)))
	}
	return all.String()
}

// failedUpdate has the lines of an update that does some work, fails to add a resource, and undoes the work.
func failedUpdate(work, undo, cleanUp string) string {
	return "app app UPDATE_IN_PROGRESS User Initiated\n" + work + `app Bad CREATE_IN_PROGRESS
app Bad CREATE_FAILED It was refused
app app UPDATE_ROLLBACK_IN_PROGRESS The following resource(s) failed to create: [Bad].
` + undo + "app app UPDATE_ROLLBACK_COMPLETE_CLEANUP_IN_PROGRESS\napp Bad DELETE_COMPLETE\n" + cleanUp + "app app UPDATE_ROLLBACK_COMPLETE\n"
}

const (
	updated = "app R@ UPDATE_IN_PROGRESS\napp R@ UPDATE_COMPLETE\n"
	created = "app N@ CREATE_IN_PROGRESS\napp N@ CREATE_COMPLETE\n"
	deleted = "app N@ DELETE_IN_PROGRESS\napp N@ DELETE_COMPLETE\n"

	childCreated = `app Child@ CREATE_IN_PROGRESS
Child@ Child@ CREATE_IN_PROGRESS User Initiated
Child@ Queue CREATE_IN_PROGRESS
Child@ Queue CREATE_COMPLETE
Child@ Child@ CREATE_COMPLETE
app Child@ CREATE_COMPLETE
`
	childDeleted = `app Child@ DELETE_IN_PROGRESS
Child@ Child@ DELETE_IN_PROGRESS User Initiated
Child@ Queue DELETE_IN_PROGRESS
Child@ Queue DELETE_COMPLETE
Child@ Child@ DELETE_COMPLETE
app Child@ DELETE_COMPLETE
`
	failedDelete = `app app DELETE_IN_PROGRESS User Initiated
app Queue DELETE_IN_PROGRESS
app Queue DELETE_FAILED It is in use
app app DELETE_FAILED The following resource(s) failed to delete: [Queue].
`
)

func FuzzScenario(f *testing.F) {
	const body = `
Parameters: {Key: {Type: String, NoEcho: true, Default: hush-hush}}
Mappings: {M: {a: {b: c}}}
Resources:
  R0: {Type: AWS::SQS::Queue, Properties: {Password: !Sub ['${Key}-${v}', {v: !FindInMap [M, a, b]}]}}
  Bad: {Type: AWS::SQS::Queue, DependsOn: R0, Condition: C}
Conditions: {C: !Equals [a, a]}
Outputs: {Name: {Value: !If [C, !GetAtt Bad.Arn, !Ref R0]}}`
	f.Add(failedUpdate(each(2, updated), each(1, updated), ""), body)
	f.Add(failedUpdate(each(1, childCreated)+each(1, created), "", each(1, deleted)+each(1, childDeleted)), "")
	f.Add(failedDelete+failedDelete, "")
	f.Add("app app CREATE_IN_PROGRESS User Initiated\napp app ROLLBACK_IN_PROGRESS No export named x found. Rollback requested by user.", "")
	f.Fuzz(func(t *testing.T, lines, body string) {
		if file, err := capture(saved(t, lines), body); err == nil && file.Steps[len(file.Steps)-1].Checks == nil {
			t.Fatalf("the scenario does not end by checking events: %+v", file.Steps)
		}
	})
}

// tenTimes measures the capture of a history, and of one that has ten times as much of something.
func tenTimes(b *testing.B, small int, lines func(count int) string) {
	for _, count := range []int{small, 10 * small} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			path := saved(b, lines(count))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := capture(path, ""); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkTenTimesTheEventsOfOneUpdate(b *testing.B) {
	tenTimes(b, 49, func(resources int) string {
		return failedUpdate(each(resources, updated), each(resources, updated), "")
	})
}

func BenchmarkTenTimesTheEventsOfNestedStacks(b *testing.B) {
	tenTimes(b, 40, func(stacks int) string {
		return failedUpdate(each(stacks, childCreated), "", each(stacks, childDeleted))
	})
}

func BenchmarkTenTimesTheEventsOfEarlierUpdates(b *testing.B) {
	tenTimes(b, 200, func(updates int) string { return each(updates, failedUpdate(created, "", deleted)) })
}

func TestDependenciesFollowTheOrderOfTheEvents(t *testing.T) {
	undone := strings.ReplaceAll(deleted, "@", "2") + strings.ReplaceAll(deleted, "@", "1") + each(1, deleted)
	file, err := capture(saved(t, failedUpdate(each(3, created), "", undone)), "")
	if err != nil {
		t.Fatal(err)
	}
	update := file.Steps[slices.IndexFunc(file.Steps, func(s scenariofile.Step) bool { return s.Call == "cloudformation.UpdateStack" })]
	got := gjson.Get(update.Input["TemplateBody"].(string), "Resources.[N0.DependsOn,N1.DependsOn,N2.DependsOn,Bad.DependsOn]|@ugly").Raw
	if got != `[["N0"],["N1"],["N2"]]` {
		t.Errorf("got %s", got)
	}
}

func TestAHistoryPastALimitIsRefused(t *testing.T) {
	for want, lines := range map[string]string{
		"unstable for 101 operations": each(maxOperations+1, failedDelete),
		"has 1001 resources":          failedUpdate(each(maxResources, "app R@ UPDATE_COMPLETE\n"), "", ""),
		"more than 2000 stacks":       each(2001, "s@ s@ CREATE_COMPLETE\n"),
	} {
		if _, err := capture(saved(t, lines), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
