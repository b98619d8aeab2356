package catalogue

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
)

// WriteMarkdown writes the whole catalogue. It holds no date, so it changes
// only when the suite does. Command is the one that writes it.
func (c *Catalogue) WriteMarkdown(w io.Writer, command string) {
	page := markdown{w}
	fmt.Fprintf(w, "# Catalogue\n\nWritten by `%s`. %s.\n", command, c.summary())
	page.operations(c)
	page.statuses(c)
	page.scenarios(c)
	page.facts(c)
}

type markdown struct{ io.Writer }

func (m markdown) table(columns ...string) {
	fmt.Fprintf(m, "\n| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

func (m markdown) row(cells ...string) {
	for i, cell := range cells {
		cells[i] = plain(cell)
	}
	fmt.Fprintf(m, "| %s |\n", strings.Join(cells, " | "))
}

// plain keeps text from being read as markup.
func plain(text string) string {
	return strings.NewReplacer(`\`, `\\`, "|", `\|`, "<", `\<`, "*", `\*`, "[", `\[`, "`", "\\`", "$", `\$`).Replace(readable.Text(text))
}

// reach lists which of all are among those that scenarios reach, and by how many.
func (m markdown) reach(heading string, all []string, reached map[string]int) {
	missed := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return reached[name] > 0 })
	fmt.Fprintf(m, "\n## %s\n", heading)
	if len(all) > 0 {
		fmt.Fprintf(m, "\n%d of %d are reached.\n", len(all)-len(missed), len(all))
	}
	m.table("Reached", "Scenarios")
	for _, name := range slices.Sorted(maps.Keys(reached)) {
		m.row(name, fmt.Sprint(reached[name]))
	}
	if len(missed) > 0 {
		fmt.Fprintf(m, "\nNot reached: %s.\n", strings.Join(missed, ", "))
	}
}

func (m markdown) operations(c *Catalogue) {
	byService := map[string]map[string]int{}
	for _, entry := range c.Entries {
		for _, operation := range entry.Operations {
			service, name, _ := strings.Cut(operation, ".")
			if byService[service] == nil {
				byService[service] = map[string]int{}
			}
			byService[service][name]++
		}
	}
	// The service that most scenarios call is the subject; the rest only bear witness.
	services := slices.SortedFunc(maps.Keys(byService), func(a, b string) int {
		return cmp.Or(callers(byService[b])-callers(byService[a]), strings.Compare(a, b))
	})
	if len(services) == 0 {
		return
	}
	all := sdkcall.Operations(services[0])
	for i := range all {
		_, all[i], _ = strings.Cut(all[i], ".")
	}
	m.reach("Operations of "+services[0], all, byService[services[0]])
	for _, service := range services[1:] {
		fmt.Fprintf(m, "\nAlso called in %s: %s.\n", service, strings.Join(slices.Sorted(maps.Keys(byService[service])), ", "))
	}
}

func callers(operations map[string]int) int {
	return slices.Max(slices.Collect(maps.Values(operations)))
}

func (t Transition) String() string { return cmp.Or(t.From, "(new)") + " → " + t.To }

func (m markdown) statuses(c *Catalogue) {
	statuses, transitions := map[string]int{}, map[string]int{}
	for _, entry := range c.Entries {
		seen := map[string]bool{}
		for _, transition := range entry.Transitions {
			transitions[transition.String()]++
			seen[transition.To] = true
		}
		for status := range seen {
			statuses[status]++
		}
	}
	if len(statuses) == 0 {
		return
	}
	var allStatuses, allTransitions []string
	for _, status := range types.StackStatus("").Values() {
		allStatuses = append(allStatuses, string(status))
	}
	for _, transition := range c.Possible {
		allTransitions = append(allTransitions, transition.String())
	}
	m.reach("Stack statuses", allStatuses, statuses)
	m.reach("Transitions of the built-in emulator", allTransitions, transitions)
}

func (m markdown) scenarios(c *Catalogue) {
	fmt.Fprint(m, "\n## Scenarios\n")
	for i, e := range c.Entries {
		if i == 0 || e.Area != c.Entries[i-1].Area {
			fmt.Fprintf(m, "\n### %s\n", plain(cmp.Or(e.Area, "other")))
			m.table("Behaviour", "Facts", "Recording", "Labels and markers")
		}
		var facts []string
		for _, fact := range e.Facts {
			facts = append(facts, fact.ID)
		}
		notes := slices.DeleteFunc(slices.Clone(e.Labels), func(label string) bool { return label == e.Area })
		for _, marker := range e.Markers {
			notes = slices.DeleteFunc(notes, func(label string) bool { return slices.Contains(marker.Labels(), label) })
			notes = append(notes, describeMarker(marker))
		}
		recording := string(e.recording().Kind) + " " + e.recording().Recorded
		if e.Stale {
			recording += "(stale)"
		}
		m.row(cmp.Or(e.Title, e.ID), strings.Join(facts, ", "), strings.TrimSpace(recording), strings.Join(notes, "; "))
	}
}

func (m markdown) facts(c *Catalogue) {
	facts, cited := map[string]result.Evidence{}, map[string]int{}
	for _, entry := range c.Entries {
		for _, fact := range entry.Facts {
			facts[fact.ID] = fact
			cited[fact.ID]++
		}
	}
	if len(facts) == 0 {
		return
	}
	fmt.Fprint(m, "\n## Facts\n")
	m.table("Fact", "Says", "Grade", "Source", "Scenarios")
	for _, id := range slices.Sorted(maps.Keys(facts)) {
		m.row(id, facts[id].Statement, string(facts[id].Grade), facts[id].Source, fmt.Sprint(cited[id]))
	}
}
