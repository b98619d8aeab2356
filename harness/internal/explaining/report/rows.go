package report

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// row is one scenario, with its result on each target; nil where it was not run.
type row struct {
	Name    text    `json:"name"`
	Area    text    `json:"area"`
	Title   text    `json:"title,omitempty"`
	Results []*cell `json:"results"`
}

// cell is one scenario on one target.
type cell struct {
	Status part `json:"status"`
	Gist   text `json:"gist,omitempty"`
	// Filters holds those that the result fits besides its status's, as "cause=1.2 blocker=1.1".
	Filters text `json:"filters,omitempty"`
	Blocker text `json:"blocker,omitempty"`
	// Answers names the scenario that fails the run in the place of this blocked one.
	Answers text `json:"answers,omitempty"`
	// Detours says what it had to do to get round each broken basic.
	Detours []text `json:"detours,omitempty"`
	Reason  text   `json:"reason,omitempty"`
	// Link is set only if it is safe to follow. Any other is part of Reason.
	Link     text   `json:"link,omitempty"`
	Attempts []text `json:"attempts,omitempty"`
	Steps    []part `json:"steps,omitempty"`
	Omitted  int    `json:"omitted,omitempty"`
	// Evidence is listed only where no difference names any.
	Evidence []part `json:"evidence,omitempty"`
	Repeat   part   `json:"repeat,omitempty"`
}

// status is what many results have in common.
type status struct {
	Outcome text   `json:"outcome"`
	Word    text   `json:"word"`
	Badges  []text `json:"badges,omitempty"`
	Urgency int    `json:"urgency"`
	Kind    text   `json:"kind"`
	Basis   text   `json:"basis"`
	Filters text   `json:"filters"`
}

func (d *pageData) addRows(runs []*result.Run, lists []workList, current names) {
	byName := map[string][]*result.Scenario{}
	for t, run := range runs {
		for _, s := range run.Rows() {
			name := current.of(s.Name)
			if byName[name] == nil {
				byName[name] = make([]*result.Scenario, len(runs))
			}
			byName[name][t] = s
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		r, disagree := row{Name: d.text(name), Results: make([]*cell, len(runs))}, targetsDisagree(byName[name])
		for t, s := range byName[name] {
			if s == nil {
				continue
			}
			if r.Area == 0 || s.Name == name {
				r.Area, r.Title = d.text(s.AreaName()), d.text(s.Title)
			}
			r.Results[t] = d.cell(s, name, disagree)
			r.Results[t].Filters = d.texts.add(strings.Join(lists[t].filters[s.Name], " "))
			d.addBasics(r.Results[t], s, runs[t].Probe, current)
		}
		d.Rows = append(d.Rows, r)
	}
}

// targetsDisagree reports whether one target matches where another does not. A skip says neither.
func targetsDisagree(results []*result.Scenario) bool {
	someMatch, someDiffer := false, false
	for _, s := range results {
		if s != nil && s.Actual() != result.Skipped {
			someMatch, someDiffer = someMatch || s.Actual() == result.Match, someDiffer || s.Actual() != result.Match
		}
	}
	return someMatch && someDiffer
}

func (d *pageData) cell(s *result.Scenario, name string, disagree bool) *cell {
	c := &cell{Status: d.status(s, disagree), Gist: d.text(pageGist(s)), Reason: d.text(s.Reason), Repeat: d.command(s.Repeat, name)}
	if address, err := url.Parse(s.Link); err == nil && (address.Scheme == "https" || address.Scheme == "http") {
		c.Link = d.text(s.Link)
	} else {
		c.Reason = d.text(strings.TrimSpace(s.Reason + " " + s.Link))
	}
	if s.Flaky {
		for _, attempt := range s.Attempts {
			c.Attempts = append(c.Attempts, d.text(string(attempt)))
		}
	}
	c.Steps, c.Omitted = d.steps(s)
	if len(s.Differences) == 0 {
		for _, e := range s.Evidence {
			c.Evidence = append(c.Evidence, d.evidence(e))
		}
	}
	return c
}

func (d *pageData) addBasics(c *cell, s *result.Scenario, probe *result.Probe, current names) {
	if s.Blocked != nil {
		c.Blocker, c.Answers = d.text(s.Blocked.Says), d.text(current.of(s.Blocked.Scenario))
		if strings.HasSuffix(s.Reason, s.Blocked.Says) {
			c.Reason = 0
		}
	}
	for _, id := range s.Avoided {
		if basic := probe.Find(id); basic != nil {
			c.Detours = append(c.Detours, d.text(basic.Instead))
		}
	}
}

func (d *pageData) status(s *result.Scenario, disagree bool) part {
	st := status{
		Outcome: d.text(string(s.Outcome)), Word: d.text(string(s.Outcome)), Urgency: urgency(s),
		Kind: d.text(string(s.Basis().Kind())), Basis: d.text(readable.Basis(s.Basis())),
	}
	if s.Blocked != nil && s.Outcome == result.Unsupported {
		st.Word = d.text("blocked")
	}
	filters := "evidence=" + string(s.Basis()) + " outcome=" + string(s.Outcome)
	for _, quality := range []struct {
		name       string
		has, badge bool
	}{
		{"fails", s.Fails(), false}, {"blocked", s.Blocked != nil, false}, {"mixed", disagree, false}, {"timeline", len(s.Timelines) > 0, false},
		{"new", s.New, !s.Revised}, {"revised", s.Revised, true}, {"flaky", s.Flaky, true}, {"added", s.BroughtIn, true},
	} {
		if !quality.has {
			continue
		}
		if filters += " outcome=" + quality.name; quality.badge {
			st.Badges = append(st.Badges, d.text(quality.name))
		}
	}
	st.Filters = d.text(filters)
	return d.part(st)
}

// command keeps a command in the pieces between which the scenario's name stands, so that one
// part serves every scenario of a target. It is never clipped, since it is there to be run.
func (d *pageData) command(command, name string) part {
	if command == "" {
		return 0
	}
	pieces := []string{command}
	if name != "" && shown(name) == name {
		pieces = strings.Split(command, name)
	}
	var texts []text
	for _, piece := range pieces {
		texts = append(texts, d.texts.add(readable.Text(piece)))
	}
	return d.part(texts)
}

// pageGist is [gist], but for a known gap it says what differs: the reason is often the same for all.
func pageGist(s *result.Scenario) string {
	if i := slices.IndexFunc(s.Differences, func(d result.Difference) bool { return !d.Advice }); i >= 0 && s.Outcome == result.KnownGap && s.Blocked == nil {
		return headline(s.Differences[i])
	}
	return gist(s)
}

func urgency(s *result.Scenario) int {
	switch {
	case s.Fails() && s.Blocked == nil:
		return 4
	case s.Fails():
		return 3
	case s.Outcome == result.Skipped:
		return 1
	case s.Outcome != result.Match:
		return 2
	}
	return 0
}
