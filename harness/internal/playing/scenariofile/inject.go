package scenariofile

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// Injected is a fault that a step has put in force.
type Injected struct {
	fault.Rule
	// ID is the emulator's, and name the file's.
	ID, name string
}

func (s Step) injects() bool { return s.Inject != nil }

func (r *player) inject(step Step) error {
	rule, err := filled(*step.Inject, r.variables.lookUp)
	if err != nil {
		return err
	}
	var added struct{ ID string }
	r.play.Control(http.MethodPost, "faults", rule, &added)
	r.inForce = append(r.inForce, Injected{rule, added.ID, step.ID})
	return nil
}

func filled(rule fault.Rule, variables pattern.Variables) (_ fault.Rule, err error) {
	for _, text := range []*string{&rule.Stack, &rule.LogicalID, &rule.Message} {
		var problem error
		*text, problem = variables.FillText(*text)
		err = errors.Join(err, problem)
	}
	return rule, err
}

func (r *player) lift(chosen func(Injected) bool) {
	var kept []Injected
	for _, injected := range r.inForce {
		if chosen(injected) {
			r.play.Control(http.MethodDelete, "faults/"+url.PathEscape(injected.ID), nil, nil)
		} else {
			kept = append(kept, injected)
		}
	}
	r.inForce = kept
}
