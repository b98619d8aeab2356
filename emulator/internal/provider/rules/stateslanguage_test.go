package rules

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

func TestSubstitutions(t *testing.T) {
	values := provider.Properties{"A": "${B}/${C}", "B": "b", "Loop": "${Loop}", "Grows": strings.Repeat("${Grows}", 1000)}
	if got, fits := substitute("${A} ${B} ${Loop}", values); got != "b/${C} b ${Loop}" || !fits {
		t.Errorf("got %q, %t", got, fits)
	}
	if got, fits := substitute("${Grows}", values); fits || len(got) > 2*maxDefinition {
		t.Errorf("got %d bytes, %t", len(got), fits)
	}
}

// FuzzStateMachine requires that a definition is accepted only if it starts at one of its states.
func FuzzStateMachine(f *testing.F) {
	f.Add(`{"StartAt": "A", "States": {"A": {"Type": "Map", "Next": "B", "Retry": [{"ErrorEquals": ["States.ALL"]}], "Parameters": {"a.$": "$"},
		"Iterator": {"StartAt": "C", "States": {"C": {"Type": "Choice", "Choices": [{"Next": "C"}]}}}}, "B": {"Type": "Succeed"}}}`)
	f.Add(`{"StartAt": "${First}", "States": {"A": {"Type": "Wait", "Seconds": 1, "End": true}}}`)
	f.Fuzz(func(t *testing.T, written string) {
		values := provider.Properties{"DefinitionSubstitutions": map[string]any{"First": "A"}}
		c := &check{Request: provider.Request{Properties: values}}
		checkDefinition(c, written)
		filled, _ := substitute(written, values.Object("DefinitionSubstitutions"))
		var definition provider.Properties
		if c.err == nil && (json.Unmarshal([]byte(filled), &definition) != nil || definition.Object("States").Object(definition.Text("StartAt")) == nil) {
			t.Errorf("%s was accepted", written)
		}
	})
}
