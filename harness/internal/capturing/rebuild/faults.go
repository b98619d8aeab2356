package rebuild

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/history"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

var (
	// beforeAnyWork matches what CloudFormation itself finds before it announces work on a resource.
	beforeAnyWork = lazyRegexp(`^(Unable to retrieve |Action (denied|not allowed) by stack policy|Propert(y|ies) validation fail|` +
		`Template (format )?error|Unresolved resource dependencies|No export named |Secrets Manager can't find|` +
		`(TemplateError: )?Fn::GetStackOutput |Stack with id \S+ does not exist$|` +
		`Could not (parse SecretString|find a value)|Requested attribute |Attribute '|Output '|Parameters: \[|` +
		`Replacement type updates not supported|Update to resource type |Encountered unsupported property|Value of property |` +
		`Property \w+ cannot be empty|CustomResource attribute error|Vendor response doesn't contain|Internal Failure$)`)
	// fromHandler matches the failures after which a rollback always runs the update again.
	fromHandler = lazyRegexp(`^Resource handler returned|HandlerErrorCode|SDK Attempt Count|^Received response status|^Embedded stack`)
)

// cleanupAttempts is how often AWS tries a delete in clean-up.
const cleanupAttempts = 3

// faults gives a rule for each root cause in an operation, and one that hangs each piece of work which was
// still in progress when that failed. A rule with no Times outlasts the scenario, as its cause did on AWS.
func (b *builder) faults(operation int) (rules []fault.Rule) {
	for s := range b.root.tree {
		for _, c := range s.causes {
			if c.fault != nil && c.operation == operation {
				rule := *c.fault
				rule.Times = 1
				rules = append(rules, rule)
			}
		}
		reached := s.reached(operation)
		for _, r := range s.resources {
			for _, rule := range slices.Concat(b.faultsOfWork(s, r, operation), b.faultsOfNoWork(s, r, operation, reached[r.id])) {
				rule.LogicalID = s.path + "/" + r.id
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

func (b *builder) faultsOfWork(s *stack, r *resource, operation int) (rules []fault.Rule) {
	for _, w := range r.works {
		overtaken := w.outcome == cancelled || w.outcome == unfinished && w.verb != remove && b.stops(operation, w.phase) && !b.last().Ended()
		if w.operation != operation || w.outcome != failed && !overtaken || r.explainedByChild(w) {
			continue
		}
		rule := fault.Rule{Action: actionOf(w), When: s.moment(r, w), Times: 1, Hang: overtaken}
		if !overtaken {
			rule.Late, rule.Message = w.verb != remove, b.secrets.hideInReason(w.message)
			if w.phase != forward && w == r.latest() {
				rule.Times = 0
			}
		}
		rules = append(rules, rule)
	}
	// The attempts of a clean-up that came before the first event fail as the first that is shown did.
	first := slices.IndexFunc(rules, func(rule fault.Rule) bool { return rule.Action == fault.Delete && rule.Times > 0 })
	if first >= 0 && s.startMissing && r.latest().phase != removing && r.latest().outcome == failed {
		rules[first].Times += max(0, cleanupAttempts-len(rules[first:]))
	}
	return rules
}

func actionOf(w *work) fault.Action {
	switch {
	case w.imports:
		return w.importAction()
	case w.verb == remove:
		return fault.Delete
	case w.phase == restoring:
		return fault.Rollback
	case w.verb == create || w.replaces:
		return fault.Create
	}
	return fault.Update
}

// moment says how far the work got before it failed. It chooses an early moment, which emits fewer events, only
// for a reason that is known to come so early. Otherwise an event that a target leaves out would go unnoticed.
func (s *stack) moment(r *resource, w *work) fault.Moment {
	restore := r.find(func(later *work) bool { return isRestore(later) && later.operation >= w.operation })
	switch {
	case w.outcome == failed && len(w.events) == 1 && beforeAnyWork().MatchString(w.message):
		return fault.Start
	case actionOf(w) == fault.Create && w.gotID, r.isStack() && w.verb == update:
		return fault.End
	case actionOf(w) != fault.Update || w.outcome != failed:
		return ""
	case strings.Contains(w.message, "custom-named resource requires replacing"),
		restore != nil && restore.recordsOnly && !fromHandler().MatchString(w.message) && !strings.Contains(r.typeName, "Custom"):
		return fault.Check
	}
	return ""
}

// explainedByChild reports whether what happened to a nested stack's resource follows from faults inside it.
func (r *resource) explainedByChild(w *work) bool {
	if r.child == nil {
		return false
	}
	inside := r.child.hasWork(func(inner *work) bool {
		samePhase := inner.phase == w.phase || inner.verb == remove && w.verb == remove
		return inner.operation == w.operation && samePhase && (inner.outcome == w.outcome || inner.outcome == unfinished && w.outcome != failed)
	})
	return inside || w.outcome == failed && w.phase == forward && r.child.hasCause(w.operation)
}

// reached gives the resources that an operation got to: those that it worked on, and all that they need.
func (s *stack) reached(operation int) map[string]bool {
	reached := map[string]bool{}
	var pass func(id string)
	pass = func(id string) {
		if reached[id] {
			return
		}
		if reached[id] = true; s.template.declares(id) {
			for _, need := range s.template.needs(id) {
				pass(need)
			}
		}
	}
	for _, r := range s.resources {
		if r.deployed(operation) != nil {
			pass(r.id)
		}
	}
	return reached
}

// faultsOfNoWork hangs a resource whose work had not begun when the operation failed, and that no known
// dependency would keep from beginning in the replay.
func (b *builder) faultsOfNoWork(s *stack, r *resource, operation int, reached bool) (rules []fault.Rule) {
	stopped := func(in phase) bool {
		return !s.startMissing && b.stops(operation, in) && (s.had(operation, in, failed) || s.had(operation, in, cancelled))
	}
	hold := func(action fault.Action) {
		rules = append(rules, fault.Rule{Action: action, When: fault.Start, Hang: true, Times: 1})
	}
	if !reached && s.template.declares(r.id) && stopped(forward) {
		if s.born == operation {
			hold(fault.Create)
		} else if r.isStack() || slices.ContainsFunc(s.template.needs(r.id), func(id string) bool { return s.byID[id] != nil && s.byID[id].deployed(operation) != nil }) {
			hold(fault.Update)
		}
	}
	restoredNow := r.find(func(w *work) bool { return isRestore(w) && w.operation == operation }) != nil
	if r.find(isForward) != nil && !r.added() && !restoredNow && stopped(restoring) && s.mayHaveWaited(r) {
		hold(fault.Rollback)
	}
	return rules
}

// mayHaveWaited reports whether a resource's update began only after another's had ended. One that
// waited for nothing is rolled back at once.
func (s *stack) mayHaveWaited(r *resource) bool {
	return s.hasWork(func(w *work) bool { return isForward(w) && w.verb == update && w.ended() < r.find(isForward).began() })
}

// stops reports whether something ends a phase of an operation early, and so cancels what is in flight.
func (b *builder) stops(operation int, in phase) bool {
	if in == forward && b.interrupted(operation) {
		return true
	}
	return (in == restoring || !b.keptWhatSucceeded(operation)) && b.root.had(operation, in, failed)
}

func (b *builder) interrupted(operation int) bool {
	return operation < len(b.Episode)-1 && !b.Episode[operation].Ended()
}

// keptWhatSucceeded reports whether an operation ran with rollback disabled.
func (b *builder) keptWhatSucceeded(operation int) bool {
	o := b.Episode[operation]
	isFailed := func(status string) bool { return status == "CREATE_FAILED" || status == "UPDATE_FAILED" }
	return isFailed(o.Status()) || o.Kind == history.Update && isFailed(o.From)
}
