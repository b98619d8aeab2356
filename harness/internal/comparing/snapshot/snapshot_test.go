package snapshot

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

const describe = "cloudformation.DescribeStacks"

func play(stack map[string]any) *transcript.Transcript {
	return &transcript.Transcript{
		Scenario: "area/story", UIDs: []string{"abcd1234"},
		Identity: transcript.Identity{Account: "111122223333", Region: "eu-west-1", Partition: "aws"},
		Calls: []transcript.Call{
			{Operation: "cloudformation.CreateStack", Input: map[string]any{"StackName": "s-abcd1234", "TemplateBody": "A: 1"}},
			{Operation: describe, Reply: stack},
		},
		Observations: []transcript.Observation{{Key: "stack", Operation: describe, Call: 2, Value: stack}, {Key: "nothing", Absent: true}},
	}
}

func complete() map[string]any {
	return map[string]any{"StackName": "s-abcd1234", "StackStatus": "CREATE_COMPLETE"}
}

func record(t *testing.T, origin Origin) *Snapshot {
	t.Helper()
	snap, err := New(play(complete()), origin)
	if err != nil {
		t.Fatal(err)
	}
	return snap
}

func differences(t *testing.T, snap *Snapshot, play *transcript.Transcript) string {
	t.Helper()
	var c result.Scenario
	if _, err := snap.Expected(play).Compare(play, nil, &c); err != nil {
		t.Fatal(err)
	}
	var parts []string
	for _, d := range c.Differences {
		parts = append(parts, string(d.Kind)+"@"+d.Path)
	}
	return strings.Join(parts, " ")
}

// The sample must never be recorded again: it proves that the format, and the
// fingerprints in it, mean what they did.
func TestFormat1StillOpensAndMatches(t *testing.T) {
	snap, err := Store{Dir: "testdata/format-1"}.Load("area/story")
	if err != nil || snap == nil {
		t.Fatal(snap, err)
	}
	if got := differences(t, snap, play(complete())); got != "" {
		t.Error(got)
	}
}

func TestASnapshotIsWrittenAsTheFirstReleaseWroteIt(t *testing.T) {
	from, to := Store{Dir: "testdata/format-1"}, Store{Dir: t.TempDir()}
	snap, err := from.Load("area/story")
	if err == nil {
		_, err = to.Save(snap)
	}
	if err != nil {
		t.Fatal(err)
	}
	want, _ := os.ReadFile(from.Path("area/story"))
	if got, _ := os.ReadFile(to.Path("area/story")); string(got) != string(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestCompare(t *testing.T) {
	snap := record(t, Origin{Target: "embedded"})
	extra := complete()
	extra["Description"] = "x"
	if got := differences(t, snap, play(extra)); got != "extra@Description" {
		t.Errorf("a member that the recorder's SDK knew: %q", got)
	}
	snap.Unseen = strings.Replace(snap.Unseen, " Description ", " ", 1)
	if got := differences(t, snap, play(extra)); got != "" {
		t.Errorf("a member that it did not know: %q", got)
	}

	changed := play(complete())
	changed.Calls[0].Input["TemplateBody"] = "A: 2"
	if got := differences(t, snap, changed); got != "stale-snapshot@" {
		t.Errorf("a changed scenario: %q", got)
	}
	stopped := play(map[string]any{"StackName": "s-abcd1234"})
	stopped.Stopped, stopped.Observations = true, stopped.Observations[:1]
	if got := differences(t, snap, stopped); got != "missing@StackStatus" {
		t.Errorf("a scenario that stopped: %q", got)
	}
}

func TestSave(t *testing.T) {
	store := Store{Dir: t.TempDir()}
	save := func(snap *Snapshot, formerly ...string) bool {
		t.Helper()
		written, err := store.Save(snap, formerly...)
		if err != nil {
			t.Fatal(err)
		}
		return written
	}
	baseline, validated := record(t, Origin{Target: "embedded"}), record(t, Origin{Target: "aws", IsAWS: true})
	if !save(baseline) || !save(validated) {
		t.Error("a new snapshot was not written")
	}
	if validated.Recorded = "2001-01-01"; save(validated) {
		t.Error("an unchanged snapshot was written again")
	}
	if _, err := store.Save(baseline); !errors.Is(err, errValidated) {
		t.Errorf("a baseline over a recording from AWS: %v", err)
	}
	validated.Scenario = "area/renamed"
	save(validated, "area/story")
	if files, _ := os.ReadDir(filepath.Join(store.Dir, "area")); len(files) != 1 || files[0].Name() != "renamed.json" {
		t.Errorf("after a rename the folder holds %v", files)
	}
	for _, id := range []string{"../out", "/out", `a\..\..\out`, "C:out", "a/.git/x", ""} {
		baseline.Scenario = id
		if _, err := store.Save(baseline); err == nil {
			t.Errorf("%q was accepted as a name", id)
		}
	}
}

func TestTheFolderComesBeforeTheEmbeddedSnapshots(t *testing.T) {
	store := Store{Dir: t.TempDir(), Embedded: fstest.MapFS{"area/story.json": {Data: []byte(record(t, Origin{Target: "inside"}).text())}}}
	for _, want := range []string{"inside", "outside"} {
		if snap, err := store.Load("area/story"); err != nil || snap.Source != want || snap.Kind != result.Baseline {
			t.Fatalf("got %+v, %v", snap, err)
		}
		if _, err := store.Save(record(t, Origin{Target: "outside"})); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAMalformedSnapshotNamesItsLine(t *testing.T) {
	text := record(t, Origin{Target: "embedded"}).text()
	for want, edit := range map[string][2]string{
		`story.json:4: "evidence" must be`:    {`"baseline"`, `"guess"`},
		`story.json:6: unknown key "reigon"`:  {"region", "reigon"},
		`story.json:9: check "stack": at Sta`: {`"CREATE_COMPLETE"`, `{"$oneOf": 1}`},
		`upgrade parity`:                      {`"format": 1`, `"format": 99`},
	} {
		store := Store{Embedded: fstest.MapFS{"story.json": {Data: []byte(strings.Replace(text, edit[0], edit[1], 1))}}}
		if _, err := store.Load("story"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
