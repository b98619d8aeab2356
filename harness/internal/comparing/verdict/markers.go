package verdict

import (
	"fmt"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/gaps"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
)

// Ignores gives the paths that markers and known gaps leave out on this target.
func (j *Judge) Ignores(d *scenario.Definition) []pattern.Ignore {
	var ignores []pattern.Ignore
	add := func(path string) {
		ignore, _ := pattern.ParseIgnore(path) // vetted with the scenario, or the file
		ignores = append(ignores, ignore)
	}
	for _, marker := range d.MarkersOn(scenario.Ignore, j.Target.Name) {
		add(marker.Subject)
	}
	if listed := j.Gaps.Entry(d); listed != nil {
		for _, ignore := range listed.Ignore {
			add(ignore.Path)
		}
	}
	return ignores
}

// Excuse makes a known gap of a scenario that differs as its needs-fixing marker says.
func (j *Judge) Excuse(d *scenario.Definition, s *result.Scenario) {
	fixing := d.MarkersOn(scenario.NeedsFixing, j.Target.Name)
	if len(fixing) > 0 && (s.Outcome == result.Diverged || s.Outcome == result.Unsupported) {
		(&gaps.Entry{NeedsFixing: true}).Pair(s.DifferenceRefs())
		s.Overrule(result.KnownGap, fixing[0].Reason)
	}
}

func (j *Judge) applyMarkers(d *scenario.Definition, s *result.Scenario, unused []pattern.Ignore) {
	name := j.Target.Name
	if s.Outcome == result.Match && len(d.MarkersOn(scenario.NeedsFixing, name)) > 0 {
		s.Overrule(result.StaleMarker, fmt.Sprintf("it now matches on %s; remove its needs-fixing marker (%s)", name, d.Location))
	}
	j.Excuse(d, s)
	if len(unused) == 0 {
		return
	}
	stale := fmt.Sprintf("the ignored path %s hides nothing on %s; remove it", unused[0], name)
	if s.Outcome.Passes() {
		s.Overrule(result.StaleMarker, stale)
	} else {
		s.Stale = stale
	}
}
