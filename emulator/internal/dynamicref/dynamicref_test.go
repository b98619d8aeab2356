package dynamicref_test

import (
	"strings"
	"testing"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition/definitiontest"
	"github.com/cfn-parity/cfn-parity/emulator/internal/dynamicref"
)

func read(reference dynamicref.Reference) (string, error) {
	return reference.Read(definitiontest.World{
		"ssm:/a": "latest", "ssm:/a:1": "first", "secure:/s": "hush", "ssm:/again": "{{resolve:ssm:/a}}",
		"secret:db//": `{"pass.word": "p", "port": 5432}`, "secret:db/AWSPREVIOUS/": "old", "secret:db//v1": "one",
		"secret:arn:aws:secretsmanager:eu-west-1:111122223333:secret:db-AbC//": `{"k": "by arn"}`,
	})
}

func TestReplace(t *testing.T) {
	for text, want := range map[string]string{
		"{{resolve:ssm:/a}}+{{resolve:ssm:/a:1}}}":             "latest+first}",
		"{{other}} {{resolve:ssm:/a":                           "{{other}} {{resolve:ssm:/a",
		"{{resolve:ssm:/again}}":                               "{{resolve:ssm:/a}}",
		"{{resolve:ssm-secure:/s}}":                            "hush",
		"{{resolve:secretsmanager:db:SecretString:pass.word}}": "p",
		"{{resolve:secretsmanager:db:SecretString:port::}}":    "5432",
		"{{resolve:secretsmanager:db:::AWSPREVIOUS}}":          "old",
		"{{resolve:secretsmanager:db::::v1}}":                  "one",
		"{{resolve:secretsmanager:arn:aws:secretsmanager:eu-west-1:111122223333:secret:db-AbC:SecretString:k}}": "by arn",

		"{{resolve:ssm:/b}}":                             "Parameters: [ssm:/b] cannot be found.",
		"{{resolve:ssm:/s}}":                             "Non-secure ssm prefix was used for secure parameter /s",
		"{{resolve:ssm-secure:/a}}":                      "Secure ssm-secure prefix was used for non-secure parameter /a",
		"{{resolve:vault:x}}":                            "Incorrect format is used in the following dynamic reference: [{{resolve:vault:x}}]",
		"{{resolve:secretsmanager:db:SecretBinary}}":     "Incorrect format is used in the following dynamic reference: [{{resolve:secretsmanager:db:SecretBinary}}]",
		"{{resolve:secretsmanager:db::user}}":            "Could not find a value associated with JSONKey in SecretString",
		"{{resolve:secretsmanager:db::key:AWSPREVIOUS}}": "Could not parse SecretString JSON",
	} {
		got, err := dynamicref.Replace(text, read)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestReplaceIsBounded(t *testing.T) {
	large := func(dynamicref.Reference) (string, error) { return strings.Repeat("x", 4096), nil }
	if _, err := dynamicref.Replace(strings.Repeat("{{resolve:ssm:a}}", 1000), large); err == nil {
		t.Error("a string of 4 MB was built")
	}
}

// Replacing each reference by its own text changes nothing.
func FuzzReplace(f *testing.F) {
	f.Add("a{{resolve:ssm:/a:1}}{{resolve:secretsmanager:arn:x::k}}{{resolve:")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := dynamicref.Replace(text, func(reference dynamicref.Reference) (string, error) {
			_, _ = read(reference) // must not panic
			return reference.String(), nil
		})
		if err == nil && got != text {
			t.Errorf("%q became %q", text, got)
		}
	})
}

func TestReplaceStopsAtItsLimit(t *testing.T) {
	asked := 0
	_, err := dynamicref.Replace(strings.Repeat("{{resolve:ssm:a}}", 1000), func(dynamicref.Reference) (string, error) {
		asked++
		return strings.Repeat("x", 600_000), nil
	})
	if err == nil || !strings.Contains(err.Error(), "more than 1048576 bytes") || asked != 2 {
		t.Errorf("got %v after %d references", err, asked)
	}
}
