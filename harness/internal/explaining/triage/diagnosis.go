package triage

import (
	"maps"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// diagnosis gives each difference of a run its fault. Some faults show only in the run
// as a whole: in what the calls that went wrong have, and those that went well lack.
type diagnosis struct {
	// subjects has one for each of the run's scenarios, in their order.
	subjects []subject
	// refusals has, by their titles without a trait, the errors given for valid requests.
	refusals map[string]refusal

	byOperation map[string][]*moment
	tallies     map[string]*tally
}

// subject is a scenario and those of its symptoms that are to be explained.
type subject struct {
	scenario *result.Scenario
	moments  []moment
	symptoms []*symptom
}

func diagnose(run *result.Run) *diagnosis {
	dx := &diagnosis{refusals: map[string]refusal{}, tallies: map[string]*tally{}}
	known := templates{}
	for i := range run.Scenarios {
		s := subject{scenario: &run.Scenarios[i], moments: momentsOf(&run.Scenarios[i], known)}
		s.symptoms = symptomsOf(s.scenario, s.moments)
		dx.subjects = append(dx.subjects, s)
	}
	for title, symptoms := range dx.roots((*symptom).isRefusal) {
		dx.noteRefusal(title, symptoms)
	}
	dx.joinRefusals()
	for _, symptoms := range dx.roots(func(f *symptom) bool { return f.fault.vague }) {
		dx.separate(symptoms)
	}
	dx.separateOutputs()
	dx.joinBlocked(run.Probe)
	return dx
}

// roots groups, by title, the chosen symptoms that follow from no other.
func (dx *diagnosis) roots(chosen func(*symptom) bool) map[string][]*symptom {
	groups := map[string][]*symptom{}
	for _, s := range dx.subjects {
		for _, f := range s.symptoms {
			if f.follows == nil && chosen(f) {
				groups[f.fault.title] = append(groups[f.fault.title], f)
			}
		}
	}
	return groups
}

// joinBlocked makes one cause of each basic thing that the probe found faulty: of the
// scenario that is about it, and of those that it blocked. A set-up that failed for
// another reason keeps the fault that it shows.
func (dx *diagnosis) joinBlocked(probe *result.Probe) {
	about := map[string]*symptom{}
	for _, basic := range probe.All() {
		at := slices.IndexFunc(dx.subjects, func(s subject) bool { return s.scenario.Name == basic.Scenario && len(s.symptoms) > 0 })
		if basic.Faulty() && at >= 0 {
			about[basic.ID] = dx.subjects[at].decisive()
			about[basic.ID].blocker = basic.ID
		}
	}
	for _, s := range dx.subjects {
		b := s.scenario.Blocked
		if b == nil || probe.Find(b.By) == nil || len(s.symptoms) == 0 {
			continue
		}
		f, own := s.decisive(), about[b.By]
		if own != nil && f.signature.Kind == result.Broken && f.trait != "" && !own.has(f.trait) {
			continue // one crash looks like another to the probe, but this one comes of something else
		}
		f.fault, f.trait, f.blocker, f.indirect = fault{title: readable.Text(b.Says), harm: WrongOutcome}, "", b.By, true
		if own != nil && own.fault.harm.rank() <= Leaked.rank() {
			f.fault = own.fault // it says more than that the basic thing fails
		} else if own != nil {
			own.fault, own.trait = f.fault, ""
		}
		// A blocked scenario has no difference of its own.
		for _, other := range s.symptoms {
			if other != f {
				other.follows = f
			}
		}
	}
}

// decisive gives the symptom behind a scenario's stop, or else its first.
func (s subject) decisive() *symptom {
	return s.symptoms[max(slices.IndexFunc(s.symptoms, func(f *symptom) bool { return f.difference.Stopped }), 0)].root()
}

// separateOutputs splits by fact the stacks that lack all their outputs, if others have
// theirs. It is then not outputs that fail, but what each was to show.
func (dx *diagnosis) separateOutputs() {
	lacking := dx.roots(func(f *symptom) bool {
		return f.signature.Path == "Stacks.*.Outputs" && f.signature.Kind == result.Missing
	})
	if len(lacking) == 0 || !slices.ContainsFunc(dx.subjects, func(s subject) bool { return slices.ContainsFunc(s.moments, moment.showsOutputs) }) {
		return
	}
	for _, f := range slices.Concat(slices.Collect(maps.Values(lacking))...) {
		f.fault.title += byFact(f.difference)
	}
}
