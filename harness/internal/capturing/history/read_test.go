package history

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
)

type saved = map[string]any

// story makes events, newest first, of lines such as "app UPDATE_IN_PROGRESS User Initiated", oldest first.
func story(stack string, lines ...string) (events []saved) {
	for i, line := range lines {
		words := append(strings.SplitN(line, " ", 3), "")
		event := saved{
			"StackName": stack, "EventId": fmt.Sprint(stack, i), "Timestamp": fmt.Sprintf("2026-01-02T03:04:%02d.000Z", i),
			"LogicalResourceId": words[0], "ResourceType": "AWS::SQS::Queue", "ResourceStatus": words[1],
		}
		if words[0] == stack {
			event["ResourceType"] = "AWS::CloudFormation::Stack"
		}
		if words[2] != "" {
			event["ResourceStatusReason"] = words[2]
		}
		events = slices.Insert(events, 0, event)
	}
	return events
}

var failedCreate = []string{
	"app CREATE_IN_PROGRESS User Initiated", "Queue CREATE_IN_PROGRESS", `Queue CREATE_FAILED It said: "né"`,
	"app ROLLBACK_IN_PROGRESS The following resource(s) failed to create: [Queue]. Rollback requested by user.",
	"Queue DELETE_COMPLETE", "app ROLLBACK_COMPLETE",
}

func asJSON(value any) string {
	text, _ := json.MarshalIndent(value, "", "  ")
	return string(text)
}

func asYAML(value any) string {
	text, _ := yaml.Marshal(value)
	return string(text)
}

func each(change func(saved)) []saved {
	events := story("app", failedCreate...)
	for _, event := range events {
		change(event)
	}
	return events
}

func read(t *testing.T, texts ...string) (*History, error) {
	var paths []string
	for _, text := range texts {
		paths = append(paths, filepath.Join(t.TempDir(), "events.json"))
		NewWithT(t).Expect(os.WriteFile(paths[len(paths)-1], []byte(text), 0o600)).To(Succeed())
	}
	return Read(paths, "")
}

func linesOf(h *History) (lines []string) {
	for _, e := range h.Events {
		lines = append(lines, strings.TrimSpace(e.LogicalID+" "+e.Status+" "+e.Reason))
	}
	return lines
}

func TestEventsAreReadHoweverTheyWereSaved(t *testing.T) {
	events := story("app", failedCreate...)
	oldestFirst := slices.Clone(events)
	slices.Reverse(oldestFirst)
	untimed := each(func(e saved) { delete(e, "Timestamp") })
	untimedOldestFirst := slices.Clone(untimed)
	slices.Reverse(untimedOldestFirst)
	plain := asJSON(saved{"StackEvents": events})
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(plain, "\n", "\r\n"))
	for name, texts := range map[string][]string{
		"JSON":                   {plain},
		"oldest first":           {asJSON(oldestFirst)},
		"no times":               {asJSON(untimed)},
		"no times, oldest first": {asJSON(untimedOldestFirst)},
		"UTF-16":                 {wide},
		"YAML":                   {asYAML(saved{"StackEvents": events})},
		"a YAML stream":          {asYAML([]saved{{"StackEvents": events[:2]}, {"StackEvents": events[2:]}})},
		"pages that overlap":     {asJSON(saved{"StackEvents": events[:4], "NextToken": "x"}) + asJSON(saved{"StackEvents": events[2:]})},
		"two files":              {asJSON(events[:3]), asJSON(events[3:])},
		"offsets with no colon":  {strings.ReplaceAll(asJSON(events[:3]), ".000Z", "+0000"), asJSON(events[3:])},
		"extra keys":             {asJSON(each(func(e saved) { e["Extra"] = saved{"Deep": []int{1}} }))},
		"no stack's name":        {asJSON(each(func(e saved) { delete(e, "StackName") }))},
		"lower-case keys":        {strings.NewReplacer(`"Resource`, `"resource`, `"Logical`, `"logical`).Replace(plain)},
		"PowerShell's objects": {asJSON(each(func(e saved) {
			e["ResourceStatus"], e["HookType"] = saved{"Value": e["ResourceStatus"]}, nil
			e["Timestamp"] = "/Date(17000000" + e["Timestamp"].(string)[17:19] + "000)/"
		}))},
	} {
		t.Run(name, func(t *testing.T) {
			h, err := read(t, texts...)
			g := NewWithT(t)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(linesOf(h)).To(Equal(failedCreate))
			g.Expect(h.Root.Name).To(Equal("app"))
		})
	}
}

func TestAFileThatIsCutShortKeepsOnlyWholeEvents(t *testing.T) {
	events := saved{"StackEvents": story("app", failedCreate...)}
	for _, text := range []string{asJSON(events), asYAML(events)} {
		for end := len(text) / 2; end < len(text); end++ {
			h, err := read(t, text[:end])
			if err != nil {
				t.Fatalf("%v\n%s", err, text[:end])
			}
			if got := linesOf(h); len(got) < 2 || !slices.Equal(got, failedCreate[len(failedCreate)-len(got):]) {
				t.Fatalf("got %q from\n%s", got, text[:end])
			}
		}
	}
}

func TestWhatIsNotAHistoryIsRefusedWithItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "events.json: it holds no stack events",
		`{"Stacks": [{"StackName": "a"}]}`: "events.json: it holds no stack events",
		"{\n\"StackEvents\": [\n{]}":       "events.json:3: it is not JSON",
		strings.Repeat("[", 300):           "nested more than 200 deep",
		"[\n{\"ResourceStatus\": \"X\"}]":  "events.json:2: an event needs a LogicalResourceId",
		"-----\n| a: b: |\n":               "events.json: it is neither JSON nor YAML",
		asJSON(slices.Concat(story("app", failedCreate...), story("other", "other CREATE_IN_PROGRESS"))): "choose one with --stack",
		asJSON(story("app", "Queue UPDATE_FAILED No", "Queue UPDATE_FAILED Nor back")):                   "events.json:2: UPDATE_FAILED of Queue: the events hold only failures",
	} {
		_, err := read(t, text)
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(want)))
	}
}

func TestTooManyEventsAreRefusedBeforeTheyAreParsed(t *testing.T) {
	for _, event := range []string{"- LogicalResourceId: [\n", `{"logicalResourceId": `} {
		_, err := read(t, strings.Repeat(event, maxEvents+1))
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring("more than 100000 events")))
	}
}

func TestTooManyEventsAreRefusedHoweverTheirKeysAreWritten(t *testing.T) {
	const event = `{"LogicalResource\u0049d":"a","ResourceType":"b","ResourceStatus":"c","EventId":"d"}`
	_, err := read(t, strings.Repeat(event, maxEvents+1))
	NewWithT(t).Expect(err).To(MatchError(ContainSubstring("more than 100000 events")))
}

func TestAStackThatWasHalfRenamedIsRefusedWithOnePlace(t *testing.T) {
	_, err := read(t, `{"StackId": "id", "PhysicalResourceId": "id", "StackName": "redacted", "LogicalResourceId": "app",
		"ResourceType": "AWS::CloudFormation::Stack", "ResourceStatus": "CREATE_COMPLETE"}`)
	NewWithT(t).Expect(err).To(MatchError(MatchRegexp(`^\S+events.json:1: CREATE_COMPLETE of app: .* its StackName is "redacted"`)))
}

func TestAnEpisodeGoesBackToTheLastStableState(t *testing.T) {
	h, err := read(t, asJSON(story("app",
		"app REVIEW_IN_PROGRESS User Initiated", "app CREATE_IN_PROGRESS User Initiated", "app CREATE_COMPLETE",
		"app UPDATE_IN_PROGRESS User Initiated", "app UPDATE_IN_PROGRESS Transformation succeeded",
		"app UPDATE_ROLLBACK_IN_PROGRESS It failed", "app UPDATE_ROLLBACK_FAILED It failed",
		"app UPDATE_ROLLBACK_IN_PROGRESS User Initiated", "app UPDATE_ROLLBACK_COMPLETE",
		"app DELETE_IN_PROGRESS User Initiated", "app DELETE_COMPLETE")))
	g := NewWithT(t)
	g.Expect(err).NotTo(HaveOccurred())
	for choice, want := range map[string][]Kind{"": {Update}, "1": {Create}, "3": {Update, Continue}, "4": {Delete}} {
		episode, err := Episode(h.Operations(), choice)
		var kinds []Kind
		for _, o := range episode {
			kinds = append(kinds, o.Kind)
		}
		g.Expect(kinds, err).To(Equal(want), choice)
	}
	_, err = Episode(h.Operations(), "5")
	g.Expect(err).To(MatchError(ContainSubstring("its operations are 1 to 4")))
}

// FuzzParse checks that whatever is read as a history falls into operations, with no event lost.
func FuzzParse(f *testing.F) {
	events := saved{"StackEvents": story("app", failedCreate...)}
	f.Add([]byte(asJSON(events)))
	f.Add([]byte(asYAML(events)))
	f.Fuzz(func(t *testing.T, text []byte) {
		found, err := parse("events.json", text)
		if err != nil {
			return
		}
		h, err := assemble(found, "")
		if err != nil {
			return
		}
		count := 0
		for _, o := range h.Operations() {
			count += len(o.Events)
		}
		if count != len(h.Events) || count == 0 {
			t.Fatalf("the operations have %d of %d events", count, len(h.Events))
		}
	})
}
