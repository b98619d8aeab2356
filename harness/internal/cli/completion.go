package cli

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/runner"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
)

// completeFlags lets a shell complete the values of those flags that cmd has.
func completeFlags(cmd *cobra.Command) {
	for flag, complete := range map[string]cobra.CompletionFunc{
		"target":       cobra.FixedCompletions([]string{"embedded", "aws", "http://localhost:4566"}, cobra.ShellCompDirectiveNoFileComp),
		"baselines":    cobra.FixedCompletions([]string{"strict", "advice", "off"}, cobra.ShellCompDirectiveNoFileComp),
		"invariants":   cobra.FixedCompletions([]string{"strict", "advice", "off"}, cobra.ShellCompDirectiveNoFileComp),
		"focus":        completeFromScenarios(func(d *scenario.Definition) []string { return []string{d.ID} }),
		"label-filter": completeFromScenarios(func(d *scenario.Definition) []string { return d.Labels }),
	} {
		_ = cmd.RegisterFlagCompletionFunc(flag, complete) // fails only for a flag that cmd lacks
	}
}

func completeFromScenarios(words func(*scenario.Definition) []string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		definitions, _ := runner.Declared() // their mistakes are for a run to report
		found := map[string]bool{}
		for _, definition := range definitions {
			for _, word := range words(definition) {
				found[word] = true
			}
		}
		return slices.Sorted(maps.Keys(found)), cobra.ShellCompDirectiveNoFileComp
	}
}
