package harness

import (
	"errors"
	"fmt"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// Fact is something that AWS is known to do. Declare it once, and cite it
// wherever it is asserted; results and reports carry it.
type Fact struct {
	// ID is short and stable. Known gaps are filed under it.
	ID    string
	Grade Grade
	// Says states the behaviour in a sentence.
	Says string
	// Source says where it is known from, exactly as far as that is known.
	Source string
}

// Grade says how a fact is known.
type Grade int

// The grades, strongest first.
const (
	Recorded   Grade = iota + 1 // seen in a recording from AWS
	Documented                  // AWS says so
	Reported                    // pasted or described by a user of AWS
	// Rumoured is reported only anonymously or with conflicts. It is checked on
	// AWS and the built-in emulator, and is advice on any other.
	Rumoured
	// Inferred follows from other facts, and no source says it. It is checked as Rumoured is.
	Inferred
)

func (f Fact) evidence() result.Evidence {
	if f.ID == "" || f.Source == "" || f.Grade < Recorded || f.Grade > Inferred {
		panic(fmt.Errorf("the fact %q needs an ID, a Grade and a Source", f.ID+f.Says))
	}
	return result.Evidence{Kind: result.Fact, ID: f.ID, Statement: f.Says, Grade: result.Grades()[f.Grade-Recorded], Source: f.Source}
}

// optionalEvidence reads the fact that a step may be given.
func optionalEvidence(facts []Fact) result.Evidence {
	switch len(facts) {
	case 0:
		return result.Evidence{}
	case 1:
		return facts[0].evidence()
	default:
		panic(errors.New("a step rests on one fact at most"))
	}
}
