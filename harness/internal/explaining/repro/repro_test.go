package repro

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// fakeCLI logs its arguments, and answers a new stack id.
const fakeCLI = `#!/usr/bin/env bash
shift 5
printf '%s|' "$@" >>"$LOG"; echo >>"$LOG"
case "$*" in
  *create-stack*) echo arn:fresh/2 ;;
  *'--output text') echo CREATE_COMPLETE ;;
  *) printf 'the reply \033[2J\n' ;;
esac
`

func call(operation, input, reply string) result.Call {
	return result.Call{Operation: operation, Input: []byte(input), Reply: []byte(reply)}
}

func TestTheScriptRepeatsTheCallsWithFreshIDs(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs bash")
	}
	g := NewWithT(t)
	const awkward = "'; touch made; $(touch made) `touch made`\ntouch made \x1b[2J"
	quoted := string(result.JSON(awkward))
	described := call("cloudformation.DescribeStacks", `{"StackName": "arn:old/1"}`, `{"Stacks": [{"StackStatus": "CREATE_COMPLETE", "Description": `+quoted+`}]}`)
	waited := described
	waited.Wait = true
	files, err := Files(&result.Run{Target: awkward, Endpoint: awkward}, &result.Scenario{
		Name: awkward,
		Calls: []result.Call{
			call("cloudformation.CreateStack", `{"StackName": "s", "TemplateBody": "Resources: {}", "DisableRollback": true}`, `{"StackId": "arn:old/1"}`),
			waited,
			call("cloudformation.UpdateStack", `{"StackName": "file://s", "RoleARN": `+quoted+`, "TemplateBody": "Description: arn:old/1"}`, `{}`),
			described,
			call("cloudformation.ListStacks", `{}`, `{}`),
		},
		Differences: []result.Difference{{Call: 4, Path: "Stacks.0.Description", Kind: result.Extra, Got: []byte(quoted), Evidence: result.Evidence{Kind: result.AWS, Source: awkward}}},
	})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(files).To(HaveExactElements(HaveField("Name", Script), HaveField("Name", "template-1.yaml"), HaveField("Name", "template-2.yaml")))
	g.Expect(string(files[0].Content)).NotTo(ContainSubstring("\x1b"))

	dir := t.TempDir()
	for _, f := range append(files, File{"aws", []byte(fakeCLI)}) {
		g.Expect(os.WriteFile(filepath.Join(dir, f.Name), f.Content, 0o700)).To(Succeed())
	}
	script := exec.Command("bash", filepath.Join(dir, Script))
	script.Env = append(os.Environ(), "PATH="+dir+":"+os.Getenv("PATH"), "LOG="+filepath.Join(dir, "log"))
	out, err := script.CombinedOutput()
	g.Expect(string(out), err).To(And(ContainSubstring("AWS:      (absent)\n  target:   "+quoted), ContainSubstring("the reply ?[2J")))
	g.Expect(filepath.Join(dir, "made")).NotTo(BeAnExistingFile())
	g.Expect(os.ReadFile(filepath.Join(dir, "log"))).To(BeEquivalentTo(strings.Join([]string{
		`cloudformation|create-stack|--stack-name|s|--template-body|file://template-1.yaml|--cli-input-json|{"DisableRollback":true}|--query|[StackId]|--output|text|`,
		`cloudformation|describe-stacks|--stack-name|arn:fresh/2|--query|Stacks[0].StackStatus|--output|text|`,
		`cloudformation|update-stack|--role-arn|` + awkward + `|--template-body|Description: arn:fresh/2|--cli-input-json|{"StackName":"file://s"}|`,
		`cloudformation|describe-stacks|--stack-name|arn:fresh/2|--query|{"Stacks.0.Description": Stacks[0].Description}|--output|json|`,
		`cloudformation|delete-stack|--stack-name|s|`, "",
	}, "\n")))
}

func TestAValueFromACustomResourcesRequestStaysTextInATemplate(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs bash")
	}
	const url = "http://host/it's/$(echo run)"
	w := &writer{variables: []variable{{name: "url", value: url}, {name: "handle"}}, known: 2}
	script := exec.Command("bash", "-c", "url=fresh; printf %s "+w.template("Description: "+url))
	script.Dir = t.TempDir()
	NewWithT(t).Expect(os.WriteFile(filepath.Join(script.Dir, w.files[0].Name), w.files[0].Content, 0o600)).To(Succeed())
	NewWithT(t).Expect(script.CombinedOutput()).To(BeEquivalentTo("Description: fresh"))
}

func TestNamesAreThoseOfTheCLI(t *testing.T) {
	for name, want := range map[string]string{
		"TemplateURL": "template-url", "NotificationARNs": "notification-arns", "ListObjectsV2": "list-objects-v2", "GetSAMLProvider": "get-saml-provider",
	} {
		NewWithT(t).Expect(kebab(name)).To(Equal(want))
	}
}

func TestAScenarioThatMatchesHasNothingToShow(t *testing.T) {
	NewWithT(t).Expect(Files(&result.Run{}, &result.Scenario{Name: "s", Outcome: result.Match})).Error().To(MatchError(ContainSubstring("its outcome is match")))
}

func TestAFolderNameStaysInItsPlace(t *testing.T) {
	NewWithT(t).Expect(Folder(`../../a b\c`)).To(Equal("a-b-c"))
}
