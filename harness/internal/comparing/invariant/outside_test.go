package invariant

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/xmltree"
	"github.com/cfn-parity/cfn-parity/internal/apimodel"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// AWS's own replies are not part of this project. .ci/corpus names their folder.
var outside = flag.String("outside", "", "the `folder` that holds histories/ and corpus/")

func outsideFiles(t *testing.T, glob string) map[string]object {
	t.Helper()
	if *outside == "" {
		t.Skip("there is no -outside folder")
	}
	paths, _ := filepath.Glob(filepath.Join(*outside, glob))
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s in %s", glob, *outside)
	}
	files := map[string]object{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		document, _ := pattern.Decode(data)
		if files[path], _ = document.(object); files[path] == nil {
			t.Fatalf("%s is not a JSON object (%v)", path, err)
		}
	}
	return files
}

func requireNone(t *testing.T, path string, m *Monitor, cannotShow ...string) {
	t.Helper()
	for _, finding := range m.Finish().Findings {
		if v := finding.Places[0]; !slices.Contains(cannotShow, finding.Name()) {
			t.Errorf("%s breaks %s at %s %s: want %s, got %s %s", path, finding.Name(), v.Step, v.Path, v.Want, v.Got, v.Message)
		}
	}
}

func TestHistoriesFromAWSKeepEveryInvariant(t *testing.T) {
	files, count := outsideFiles(t, "histories/*.json"), 0
	for path, file := range files {
		// Some files merge a root's events with its children's.
		byStack := map[string][]any{}
		for _, event := range file["StackEvents"].([]any) {
			stack := cmp.Or(events.Of(event).StackID, events.Of(event).StackName)
			byStack[stack], count = append(byStack[stack], event), count+1
		}
		for id, list := range byStack {
			place, _ := arn.Parse(id)
			m := NewMonitor(transcript.Identity{Account: place.AccountID, Region: place.Region, Partition: "aws", CallerARN: "known"})
			oldest, reply := events.Of(list[len(list)-1]), object{"StackEvents": list}
			m.add(&stack{id: id, name: oldest.StackName})
			if !oldest.IsOwn() || !events.CanFollow("", oldest.Status) {
				reply["NextToken"] = "the file is cut short"
			}
			reading{m, &Call{Operation: "DescribeStackEvents", Input: object{"StackName": id}}}.result(apimodel.Find("DescribeStackEvents").Output, reply)
			if strings.HasSuffix(path, "-log.json") || strings.HasSuffix(path, "-fragment.json") {
				requireNone(t, path, m, "required-member EventId", "required-member StackId", "identifying-member PhysicalResourceId", "value-type time")
			} else {
				requireNone(t, path, m)
			}
		}
	}
	t.Logf("%d events in %d histories", count, len(files))
}

// The corpus keeps AWS's replies as patterns, with placeholders for ids and times.
func TestRecordingsFromAWSKeepEveryInvariant(t *testing.T) {
	files, count := outsideFiles(t, "corpus/scenarios/*/*.json"), 0
	for path, file := range files {
		m := NewMonitor(transcript.Identity{Account: "account", Region: "region", Partition: "aws", CallerARN: "known"})
		steps, _ := pattern.Objects(file["steps"])
		unordered, _ := file["unordered"].([]any)
		for _, step := range steps {
			name, isOurs := strings.CutPrefix(pattern.Text(step, "call"), "cloudformation.")
			if !isOurs {
				continue
			}
			if !transcript.IsRead(name) {
				m.endQuiet()
			}
			checks, _ := pattern.Objects(step["checks"])
			for _, check := range checks {
				if replay(m, name, check, slices.Contains(unordered, any("StackEvents"))) {
					count++
				}
			}
		}
		requireNone(t, path, m)
	}
	if count < len(files) {
		t.Errorf("only %d replies could be rebuilt", count)
	}
	t.Logf("%d replies in %d recordings", count, len(files))
}

// replay shows the monitor what a check keeps of a reply, and reports whether that was enough to.
func replay(m *Monitor, operation string, check object, sorted bool) bool {
	expected, _ := check["expect"].(object)
	r := reading{m, &Call{Operation: operation}}
	switch kept := pattern.Text(check, "path") + " " + pattern.Text(check, "view") + pattern.Text(check, "pick"); {
	case expected == nil:
		return false
	case expected["Error"] != nil:
		// The recordings keep no error's type.
		code, status := pattern.Select(expected, "Error.Code"), pattern.Select(expected, "Error.HTTPStatus")
		var number int
		_, err := fmt.Sscan(fmt.Sprint(status), &number)
		if err == nil {
			m.See(*r.call, number, &xmltree.Body{Bytes: fmt.Appendf(nil, "<ErrorResponse><Error><Type>Sender</Type><Code>%s</Code></Error><RequestId>1</RequestId></ErrorResponse>", code)})
		}
		return err == nil
	case kept == "StackEvents events":
		// This view keeps each resource's events apart, and not how they interleave.
		for _, lane := range expected {
			newestFirst := slices.Clone(lane.([]any))
			slices.Reverse(newestFirst)
			output := apimodel.Find(operation).Output
			reply := r.value(output, filled(output, object{"StackEvents": newestFirst}), "").(object)
			history := events.History(reply["StackEvents"])
			r.story(&stack{id: history[0].StackID}, history, true)
		}
		return true
	case kept == "Stacks.0 ":
		expected = object{"Stacks": []any{expected}}
	case kept == "StackResourceDetail ":
		expected = object{"StackResourceDetail": expected}
	case kept != " ":
		return false
	}
	output := apimodel.Find(operation).Output
	if output == nil {
		return false
	}
	// A request and its reply use different placeholders, so ask for the stack that answered.
	reply := filled(output, expected).(object)
	for _, path := range []string{"Stacks.0.StackId", "StackEvents.0.StackId", "StackResources.0.StackId", "StackResourceDetail.StackId"} {
		if id, found := pattern.Select(reply, path).(string); found {
			r.call.Input = object{"StackName": id}
		}
	}
	if id := pattern.Text(reply, "ChangeSetId"); id != "" {
		r.call.Input = object{"ChangeSetName": id}
	}
	// Events that the recording sorted no longer show AWS's order.
	if transcript.IsRead(operation) && !sorted {
		r.result(output, reply)
	} else {
		r.value(output, reply, "")
	}
	return true
}

var (
	hole      = regexp.MustCompile(`%\{(\w+)\}|<([\w-]+):(\d+)>`)
	someTime  = time.Now().UTC().Format(time.RFC3339)
	anythings int
)

// filled gives each placeholder a text of its own, and each <any> a value of its shape.
func filled(shape *apimodel.Shape, value any) any {
	switch value := value.(type) {
	case object:
		for name := range value {
			if member := shape.Member(name); member != nil {
				value[name] = filled(member.Shape, value[name])
			}
		}
	case []any:
		for i := range value {
			value[i] = filled(shape.Element, value[i])
		}
	case string:
		if shape.Kind == apimodel.Timestamp {
			return someTime
		}
		if (shape.Name == "StackId" || shape.Name == "ChangeSetId") && hole.FindString(value) == value {
			return nil // the placeholder hides the id's form
		}
		anythings++
		return strings.ReplaceAll(hole.ReplaceAllString(value, "$1$2$3"), pattern.Any, fmt.Sprint("any", anythings))
	}
	return value
}
