package report

import (
	"cmp"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// names gives the name that a scenario has now, where a target ran it under an earlier one.
type names map[string]string

func currentNames(runs []*result.Run) names {
	current := names{}
	for _, run := range runs {
		for i := range run.Scenarios {
			for _, earlier := range run.Scenarios[i].Formerly {
				current[earlier] = run.Scenarios[i].Name
			}
		}
	}
	// A name that a run has beside the new one is another scenario's.
	for _, run := range runs {
		taken := map[string]bool{}
		for i := range run.Scenarios {
			taken[run.Scenarios[i].Name] = true
		}
		for i := range run.Scenarios {
			name := run.Scenarios[i].Name
			if now, renamed := current[name]; renamed && taken[now] {
				delete(current, name)
			} else if renamed {
				taken[now] = true
			}
		}
	}
	return current
}

func (n names) of(name string) string { return cmp.Or(n[name], name) }
