package triage

import (
	"cmp"
	"math"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// A trait explains some symptoms if they have it, and few calls that went well do.
const (
	// odds is how many symptoms it takes to outweigh one call that went well.
	odds = 3
	// chance is the most that may be owed to luck.
	chance = 0.2
	// fewestWell is how many calls must have gone well for their traits to say anything.
	fewestWell = 3
	// rare is how many calls go well for each that does not, where a fault is no general one.
	rare = 20
	// mostTraits bounds the causes that one vague fault is split into.
	mostTraits = 30
)

// tally counts the calls of one kind that went well, and those of them with each trait.
type tally struct {
	calls  int
	traits map[string]int
}

// waits stands, as an operation, for those on stacks and change sets that were waited for and succeeded.
const waits = ""

// wentWell tallies the run's calls of an operation that were answered as expected.
func (dx *diagnosis) wentWell(operation string) *tally {
	if dx.tallies[operation] != nil {
		return dx.tallies[operation]
	}
	if dx.byOperation == nil {
		dx.indexCalls()
	}
	t := &tally{traits: map[string]int{}}
	for _, m := range dx.byOperation[operation] {
		input := m.Input
		if operation == waits {
			input = m.start.Input
		}
		t.calls++
		for name := range traitsOf(m, input) {
			t.traits[name]++
		}
	}
	dx.tallies[operation] = t
	return t
}

func (dx *diagnosis) indexCalls() {
	dx.byOperation = map[string][]*moment{}
	for _, s := range dx.subjects {
		wrong, wrongOperations := map[int]bool{}, map[int]bool{}
		for _, d := range s.scenario.Differences {
			if _, kept := s.scenario.CallOf(d); kept && !d.Kind.InReply() {
				wrong[d.Call], wrongOperations[s.moments[d.Call-1].startedAt] = true, true
			}
		}
		for i := range s.moments {
			m := &s.moments[i]
			if m.Cleanup || wrong[i+1] || m.Reply == nil || m.failure().Exists() {
				continue
			}
			dx.byOperation[m.Operation] = append(dx.byOperation[m.Operation], m)
			if m.Wait && m.Operation == "cloudformation.DescribeStacks" && !wrongOperations[m.startedAt] && m.succeeded(m.status) {
				dx.byOperation[waits] = append(dx.byOperation[waits], m)
			}
		}
	}
}

// isOfOperation reports whether the symptom is about the operation that a wait was for, not the wait's own call.
func (f *symptom) isOfOperation() bool {
	return f.signature.Kind == result.WrongStatus && f.difference.Refusal == nil
}

// itsTraits gives those of the request that the symptom is about.
func (f *symptom) itsTraits() traits {
	if f.traits == nil && f.isOfOperation() {
		f.traits = traitsOf(f.at, f.at.start.Input)
	} else if f.traits == nil {
		f.traits = traitsOf(f.at, f.at.Input)
	}
	return f.traits
}

func (f *symptom) has(trait string) bool {
	_, found := f.itsTraits()[trait]
	return found
}

// similarCalls gives the calls that went well and are of the same kind as a symptom's.
func (dx *diagnosis) similarCalls(f *symptom) *tally {
	if f.isOfOperation() {
		return dx.wentWell(waits)
	}
	return dx.wentWell(f.difference.Operation)
}

// explain finds the trait that best tells some symptoms from the calls that went well,
// and gives those that have it.
func (dx *diagnosis) explain(symptoms []*symptom) (best string, explained []*symptom) {
	having, tallies := map[string][]*symptom{}, map[*tally]bool{}
	for _, f := range symptoms {
		for name := range f.itsTraits() {
			having[name] = append(having[name], f)
		}
		tallies[dx.similarCalls(f)] = true
	}
	bestScore := 0
	for name, group := range having {
		calls, well := 0, 0
		for t := range tallies {
			calls, well = calls+t.calls, well+t.traits[name]
		}
		// If calls went wrong at random, this many traits would be expected to do as well.
		byChance := float64(len(having)) * math.Pow(float64(len(symptoms))/float64(len(symptoms)+calls), float64(len(group)-well))
		if len(group) < 2 || byChance > chance || calls < fewestWell || well*odds > len(group) || 2*well > calls {
			continue
		}
		// Of two that do equally well, the shorter name is the plainer.
		if score := len(group) - well; cmp.Or(cmp.Compare(score, bestScore), cmp.Compare(len(best), len(name)), cmp.Compare(best, name)) > 0 {
			best, explained, bestScore = name, group, score
		}
	}
	return best, explained
}

// separate splits the symptoms of a vague fault, first by the traits that explain them
// and then by their facts. Those that are left stay vague, unless they are rare.
func (dx *diagnosis) separate(symptoms []*symptom) {
	for range mostTraits {
		trait, explained := dx.explain(symptoms)
		if explained == nil {
			break
		}
		for _, f := range explained {
			f.trait, f.fault.title, f.fault.vague = trait, f.fault.title+", given "+readable.Text(trait), false
		}
		symptoms = slices.DeleteFunc(symptoms, func(f *symptom) bool { return !f.fault.vague })
	}
	unexplained := 0
	for _, f := range symptoms {
		if f.difference.Evidence.ID == "" {
			unexplained++
		}
	}
	for _, f := range symptoms {
		switch well := dx.similarCalls(f).calls; {
		case well == 0 && f.signature.Kind == result.Broken: // the operation never works
			f.fault.vague = false
		case f.difference.Evidence.ID != "":
			f.fault.title, f.fault.vague = f.fault.title+byFact(f.difference), false
		case unexplained*rare < well: // nothing suggests that these few are one fault
			f.fault.title, f.fault.vague = f.fault.title+", in "+readable.Text(f.scenario), false
		}
	}
}
