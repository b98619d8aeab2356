package repro

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// command writes a call as an AWS CLI command.
func (w *writer) command(call result.Call) string {
	service, operation, _ := strings.Cut(call.Operation, ".")
	if service == "s3" {
		service = "s3api"
	}
	words := []string{"aws", readable.ShellWord(service), readable.ShellWord(kebab(operation))}
	rest := map[string]json.RawMessage{}
	for key, value := range gjson.ParseBytes(call.Input).ForEach {
		switch flag := readable.ShellWord("--" + kebab(key.Str)); {
		case key.Str == "TemplateBody":
			words = append(words, flag, w.template(value.Str))
		case key.Str == "Body" && service == "s3api":
			words = append(words, flag, w.attach("object", "", blob(value)))
		case service == "cloudformation" && safeAsFlag(value):
			words = append(words, flag, w.word(flagValue(value)))
		default:
			rest[key.Str] = json.RawMessage(value.Raw)
		}
	}
	if call.Operation == "s3.GetObject" {
		return strings.Join(append(words, w.getObject(rest)...), " ")
	}
	if len(rest) > 0 {
		words = append(words, "--cli-input-json", w.word(readable.Value(result.JSON(rest))))
	}
	return strings.Join(words, " ")
}

// getObject gives the arguments of the one command that has no --cli-input-json,
// and that wants a file to write to.
func (w *writer) getObject(input map[string]json.RawMessage) []string {
	var words []string
	for key, value := range gjson.ParseBytes(result.JSON(input)).ForEach {
		if safeAsFlag(value) {
			words = append(words, readable.ShellWord("--"+kebab(key.Str)), w.word(value.Str))
		}
	}
	return append(words, "/dev/stdout")
}

// safeAsFlag is false of text that the CLI would take for a file to read or for
// another flag, and of booleans, whose flags have irregular names.
func safeAsFlag(value gjson.Result) bool {
	if value.Type != gjson.String {
		return value.Type == gjson.JSON
	}
	return !slices.ContainsFunc([]string{"-", "file://", "fileb://"}, func(prefix string) bool { return strings.HasPrefix(value.Str, prefix) })
}

func flagValue(value gjson.Result) string {
	if value.Type == gjson.String {
		return value.Str
	}
	return readable.Value(json.RawMessage(value.Raw))
}

// template stores a template as it was sent. If it holds ids that the target
// generated, the script swaps in those of its own run.
func (w *writer) template(body string) string {
	extension := ".yaml"
	if gjson.Valid(body) {
		extension = ".json"
	}
	name := w.attach("template", extension, []byte(body))
	var swaps []string
	for _, v := range w.variables[:w.known] {
		if v.value != "" && strings.Contains(body, v.value) {
			swaps = append(swaps, fmt.Sprintf(`body=${body//%s/"$%s"};`, readable.ShellQuoted(v.value), v.name))
		}
	}
	if swaps == nil {
		return "file://" + name
	}
	return fmt.Sprintf(`"$(body=$(cat %s); %s printf %%s "$body")"`, name, strings.Join(swaps, " "))
}

// attach adds a file, unless one with that content is there, and gives its name.
func (w *writer) attach(kind, extension string, content []byte) string {
	if i := slices.IndexFunc(w.files, func(f File) bool { return bytes.Equal(f.Content, content) }); i >= 0 {
		return w.files[i].Name
	}
	name := fmt.Sprintf("%s-%d%s", kind, len(w.files)+1, extension)
	w.files = append(w.files, File{name, content})
	return name
}

func blob(value gjson.Result) []byte {
	if decoded, err := base64.StdEncoding.DecodeString(value.Get("base64").Str); err == nil && value.IsObject() {
		return decoded
	}
	return []byte(value.Str)
}

// wordStart finds where one word meets the next in a name such as NotificationARNs or
// GetSAMLProvider.
var wordStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z](?:[a-rt-z]|s[a-z]))`)
})

// kebab gives an operation or a member its name in the CLI.
func kebab(name string) string {
	return strings.ToLower(wordStart().ReplaceAllString(name, "$1$3-$2$4"))
}
