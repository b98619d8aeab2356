package result

import (
	"slices"
	"strings"
)

// migrateEvidence brings up to date a run from the first release, which has no
// "evidence" of its own. That release published a weak fact as reported, with a
// remark on its source. It did not say which evidence was only advice, and it listed a
// baseline even for a scenario that had stopped before it.
func (r *Run) migrateEvidence() {
	for i := range r.Scenarios {
		s := &r.Scenarios[i]
		for j := range s.Differences {
			s.Differences[j].Evidence.regrade()
		}
		stopped := slices.ContainsFunc(s.Differences, func(d Difference) bool { return d.Stopped && d.Evidence.Kind == "" })
		for j := range s.Evidence {
			e := &s.Evidence[j]
			e.regrade()
			enforced := slices.ContainsFunc(s.Differences, func(d Difference) bool { return d.Evidence == *e && !d.Advice })
			e.Advice = e.Grade.Weak() && r.Endpoint != "" || e.Kind == Baseline && (e.Source != r.Target || stopped) && !enforced
		}
	}
}

func (e *Evidence) regrade() {
	source, weak := strings.CutSuffix(e.Source, " (weak evidence)")
	if !weak {
		return
	}
	e.Source, e.Grade = source, Rumoured
	if strings.HasPrefix(e.ID, "F-INFER-") {
		e.Grade = Inferred
	}
}
