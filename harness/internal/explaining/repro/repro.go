package repro

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/waiting"
)

// Script is the name of the file to run.
const Script = "repro.sh"

// maxShown bounds the differences that are spelt out for one call.
const maxShown = 12

//go:embed prelude.sh
var prelude string

// File is one file of a reproduction.
type File struct {
	Name    string
	Content []byte
}

// Folder gives a scenario's name as a single, portable file name.
func Folder(scenario string) string {
	words := strings.FieldsFunc(scenario, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.TrimSuffix(readable.Clip(strings.Join(words, "-"), 120), "…")
}

// writer builds the script, and the files that it refers to.
type writer struct {
	script    bytes.Buffer
	files     []File
	variables []variable
	// known counts the variables that the script has set so far.
	known int
}

// Files gives the script and its templates. The script ends at the last call
// that differs.
func Files(run *result.Run, s *result.Scenario) ([]File, error) {
	differences, last := map[int][]result.Difference{}, 0
	for _, d := range s.Differences {
		if _, kept := s.CallOf(d); kept {
			differences[d.Call-1] = append(differences[d.Call-1], d)
			last = max(last, d.Call)
		}
	}
	if last == 0 {
		return nil, fmt.Errorf("%q has no call whose reply differs (its outcome is %s)", s.Name, s.Outcome)
	}
	steps := s.Calls[:last]
	cleanup := slices.DeleteFunc(slices.Clone(s.Calls[last:]), func(c result.Call) bool { return !c.Cleanup })
	w := &writer{variables: findVariables(steps, cleanup)}
	w.header(run, s)
	for i, call := range steps {
		w.step(call, w.variablesOf(i), differences[i])
	}
	w.cleanUp(steps, cleanup)
	return append([]File{{Script, w.script.Bytes()}}, w.files...), nil
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.script, format+"\n", args...) }

func (w *writer) header(run *result.Run, s *result.Scenario) {
	w.line("#!/usr/bin/env bash")
	w.line("# Shows how %s differs in the scenario %s.", readable.Text(run.Target), readable.Text(s.Name))
	w.line("# Needs version 2 of the AWS CLI. Usage: bash %s EMULATOR_URL", Script)
	w.line("# Names are those of the original run: if one is taken, restart the emulator.")
	w.line("endpoint=%s", readable.ShellWord(run.Endpoint))
	w.line("region=%s", readable.ShellWord(cmp.Or(run.Region, "us-east-1")))
	w.line("\n%s", prelude)
}

func (w *writer) step(call result.Call, saved []variable, differences []result.Difference) {
	if w.playHandler(call, saved, differences) {
		w.known += len(saved)
		return
	}
	command := w.command(call)
	if call.Wait {
		w.settle(call, command)
	}
	switch {
	case len(differences) > 0:
		w.explain(differences)
		w.show(command, saved, narrowing(call, differences))
	case len(saved) > 0:
		w.line("save %s -- %s --query %s", names(saved), command, readable.ShellWord("["+queries(saved)+"]"))
	case !call.Wait:
		w.line("quietly %s", command)
	}
	w.known += len(saved)
}

func (w *writer) settle(call result.Call, command string) {
	reply := gjson.ParseBytes(call.Reply)
	paths := []string{}
	for _, kind := range waiting.Kinds() {
		if kind.Operation == call.Operation {
			paths = append(paths, kind.Status)
		}
	}
	if len(paths) == 0 {
		paths = append(paths, "Status")
	}
	for _, path := range paths {
		query := strings.ReplaceAll(path, ".0.", "[0].")
		w.line("settle %s %s --query %s", readable.ShellWord(reply.Get(path).Str), command, readable.ShellWord(query))
	}
}

func (w *writer) explain(differences []result.Difference) {
	w.line("")
	for _, d := range differences[:min(len(differences), maxShown)] {
		want, got := readable.Compare(d, 2000)
		w.line("say '' %s \\", readable.ShellWord("DIFFERENCE  "+readable.Headline(d)))
		w.line("  %s \\", readable.ShellWord(fmt.Sprintf("  %-9s %s", d.Evidence.Speaker()+":", want)))
		w.line("  %s \\", readable.ShellWord("  target:   "+got.String()))
		w.line("  %s", readable.ShellWord("  evidence: "+readable.Text(d.Evidence.String())))
	}
	if rest := len(differences) - maxShown; rest > 0 {
		w.line("say '' %s", readable.ShellWord("and "+readable.Count(rest, "more difference")+" in this reply"))
	}
}

// show prints the reply. A call is made once, so one whose ids are needed
// later yields them and the text to print together.
func (w *writer) show(command string, saved []variable, query string) {
	w.line("say '' 'The target now answers:'")
	switch {
	case len(saved) > 0:
		w.line("save %s reply -- %s --query %s", names(saved), command, readable.ShellWord("["+queries(saved)+", to_string("+query+")]"))
		w.line(`say "$reply"`)
	case query == wholeReply:
		w.line("show %s", command)
	default:
		w.line("show %s --query %s", command, readable.ShellWord(query))
	}
	w.line("")
}

// cleanUp repeats the scenario's own clean-up, and deletes the stacks that it made.
func (w *writer) cleanUp(steps, cleanup []result.Call) {
	w.line("{ # Clean up.")
	for _, call := range cleanup {
		w.step(call, nil, nil)
	}
	deleted := map[string]bool{"": true}
	for _, call := range slices.Backward(steps) {
		stack := gjson.GetBytes(call.Input, "StackName").Str
		if (call.Operation == "cloudformation.CreateStack" || call.Operation == "cloudformation.CreateChangeSet") && !deleted[stack] {
			deleted[stack] = true
			w.step(result.Call{Operation: "cloudformation.DeleteStack", Input: result.JSON(map[string]string{"StackName": stack})}, nil, nil)
		}
	}
	w.line("true; } >/dev/null 2>&1")
}
