package normalise

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// Stored fingerprints rest on what this expression matches.
var placeWord = regexp.MustCompile(`arn:|://|amazonaws\.|\d{12}|[a-z]{2}(-[a-z]+)+-\d|^aws(-[a-z-]+)?$`)

func FuzzWords(f *testing.F) {
	for _, seed := range []string{
		"arn:aws:s3:::b", "http://a", "s3.amazonaws.com", "a123456789012", "12345678901", "us-gov-west-1a", "aws", "aws-cn", "aws-", "laws",
		"2010-09-09", "AWS::SQS::Queue", "é—ü\xff1 ",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := namesPlace(text); got != placeWord.MatchString(text) {
			t.Errorf("namesPlace(%q) is %t", text, got)
		}
		want := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if got := words(text); !slices.Equal(got, want) {
			t.Errorf("the words of %q are %q, not %q", text, want, got)
		}
	})
}

func TestAFingerprintBlursAnIDOnlyIfTheTargetMadeItUp(t *testing.T) {
	play := func(first, id string) string {
		return Fingerprint(&transcript.Transcript{Calls: []transcript.Call{
			{Operation: "a.Create", Input: map[string]any{"Value": first}, Reply: map[string]any{"PhysicalResourceId": id}},
			{Operation: "a.Update", Input: map[string]any{"Value": id}},
		}})
	}
	if play("own", "k3jd8wpq1") != play("own", "x9mm2abc7") {
		t.Error("an id that the target made up changes the fingerprint")
	}
	if play("firstname", "firstname") == play("othername", "othername") {
		t.Error("a name that the scenario chose does not change the fingerprint")
	}
}
