package transform

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

func TestWhatATransformAllows(t *testing.T) {
	parent := map[string]any{"Name": "Ab", "Arn": "arn:x:role/path/r", "N": json.Number("2"), "Protocol": "6"}
	model := map[string]any{"Top": map[string]any{"Key": "k"}}
	for _, c := range []struct {
		transform        string
		allowed, refused any
	}{
		{`$lowercase(Name) $OR $uppercase(Name)`, "AB", "aB"},
		{`'custom:' & '' & Name`, "custom:Ab", "Ab"},
		{`$join(["arn:.+?:key\/", Top.Key])`, "arn:aws:kms:key/k", "arn:aws:kms:key/k2"},
		{`$split(Arn, "/")[-1]`, "r", "path"},
		{`$substringAfter(Arn, "/")`, "path/r", "r"},
		{`$replace(Name, "A", "x")`, "xb", "Ab"},
		{`N * 1000`, json.Number("2000"), json.Number("2")},
		{`$contains(Name, ".") ? Name : Name & "!"`, "Ab!", "Ab"},
		{`$exists(Other) ? null : "OFF"`, "OFF", nil},
		{`$exists(Name) ? null : "OFF"`, nil, "OFF"},
		{`($p := $lookup({'6': 'tcp'}, Protocol); $p in ['tcp', 'udp'] ? N : -1)`, json.Number("2"), json.Number("-1")},
		{`Name = "Ab" ? $merge([{"Sid": Name}, Top]) : 0`, map[string]any{"Sid": "Ab", "Key": "k"}, map[string]any{"Key": "k"}},
		{`$unknown(Name) $OR Name ~> function($x){$x} $OR ( $OR "last"`, "last", "Ab"},
	} {
		if !Allows(c.transform, parent, model, c.allowed) || Allows(c.transform, parent, model, c.refused) {
			t.Errorf("%s should allow %v and not %v", c.transform, c.allowed, c.refused)
		}
	}
}

func TestATransformCannotGrowWithoutBound(t *testing.T) {
	for _, doubling := range []string{"$a & $a", "$join([$a, $a])", `$replace($a, "x", $a)`} {
		value, err := evaluate(`($a := "xx"; `+strings.Repeat("$a := "+doubling+"; ", 200)+"$a)", nil, nil, new(budget(math.MaxInt)))
		if built, _ := text(value); err != nil || len(built) > maxLength {
			t.Errorf("%s gave %d characters, %v", doubling, len(built), err)
		}
	}
}

func TestATransformThatIsTooMuchWorkAllowsNothing(t *testing.T) {
	parent := map[string]any{"Long": strings.Repeat("x", 10_000), "Repeats": "ok|(?:" + strings.Repeat("x", 2000) + "){1000}"}
	for _, c := range []struct{ before, step, after string }{
		{"([", `$split(Long, ""), `, `0]; "ok")`},
		{`($a := [1, 2]; `, `$a := [$a, $a]; `, `"ok")`},
		{"", `Long $OR `, `"ok"`},
	} {
		if !Allows(c.before+c.step+c.after, parent, nil, "ok") || Allows(c.before+strings.Repeat(c.step, 500)+c.after, parent, nil, "ok") {
			t.Errorf("%s should be worked out once, and not 500 times", c.step)
		}
	}
	if fits := `"ok"` + strings.Repeat(" ", maxLength-len(`"ok"`)); !Allows(fits, nil, nil, "ok") || Allows(fits+" ", nil, nil, "ok") {
		t.Errorf("a transform should be read up to %d bytes, and no further", maxLength)
	}
	if Allows("Repeats", parent, nil, "ok") {
		t.Error("a pattern of two million instructions was compiled")
	}
}

func FuzzAllows(f *testing.F) {
	f.Add(`($p := $lookup({'6': 'tcp'}, Name); $p in ['tcp'] ? $split(Name, "")[-1] & 2 * 3 : $merge([Top, {"a": null}]))`, "6")
	f.Add(`$join([$replace(Name, "a", "(b{9})+"), Top.Key], '|') $OR $exists(List[0]) != true`, "ab")
	f.Fuzz(func(_ *testing.T, transform, name string) {
		model := map[string]any{"Name": name, "Top": map[string]any{"Key": json.Number("1")}, "List": []any{name, true}}
		for _, actual := range []any{name, nil, model} {
			Allows(transform, model, model, actual)
		}
	})
}

func TestNearlyAllPublishedTransformsCanBeRead(t *testing.T) {
	var unread []string
	all := 0
	for name := range schema.Published() {
		described, _ := schema.Lookup(name)
		for path, transform := range described.Transforms {
			all++
			if slices.ContainsFunc(strings.Split(transform, "$OR"), func(alternative string) bool {
				_, err := evaluate(alternative, nil, nil, new(budget(maxWork)))
				return err != nil
			}) {
				unread = append(unread, name+" "+path)
			}
		}
	}
	if t.Logf("%d of %d cannot be read in full: %v", len(unread), all, unread); all < 150 || len(unread) > all/10 {
		t.Fail()
	}
}
