package rebuild

import (
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/history"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
	"github.com/cfn-parity/cfn-parity/internal/events"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// addImport takes a resource's next event in an import. Going forward, the import and the update for
// the stack's tags are one piece of work that adds the resource. In the rollback they are one that removes it.
func (r *resource) addImport(e *history.Event, operation int, in phase) error {
	if r.isStack() || !strings.HasPrefix(e.Status, "IMPORT_") && !strings.HasPrefix(e.Status, "UPDATE_") {
		return e.Errorf("that cannot be rebuilt in an import; choose another operation with --operation")
	}
	w := r.latest()
	if w == nil || w.operation != operation || w.phase != in {
		w = &work{operation: operation, phase: in, verb: create, imports: true}
		if in != forward {
			w.verb = remove
		}
		r.works = append(r.works, w)
	}
	w.events, w.message = append(w.events, e), e.Reason
	switch {
	case e.IsCancellation():
		w.outcome = cancelled
	case strings.HasSuffix(e.Status, "_FAILED"):
		w.outcome = failed
	case events.Settled(e.Status):
		w.outcome = done
	default:
		w.outcome = unfinished
	}
	return nil
}

// importAction gives the part of an import that some work had got to.
func (w *work) importAction() fault.Action {
	switch {
	case w.phase != forward:
		return fault.Rollback
	case strings.HasPrefix(w.events[len(w.events)-1].Status, "UPDATE_"):
		return fault.Update
	}
	return fault.Import
}

func (r *resource) imported() bool { return r.find(func(w *work) bool { return w.imports }) != nil }

// importResources makes and executes the IMPORT change set. A stand-in takes any identifier as its id.
func (s *script) importResources(operation int) {
	input := s.deployment(operation)
	var entries []any
	for _, r := range s.root.resources {
		if r.imported() {
			entries = append(entries, object{"LogicalResourceId": r.id, "ResourceType": r.typeName, "ResourceIdentifier": object{"Id": "existing-" + r.id}})
		}
	}
	s.infer("Imported resources have made-up identifiers, and a Retain policy unless the template gives another.")
	input["ChangeSetName"], input["ChangeSetType"], input["ResourcesToImport"] = "import", "IMPORT", entries
	s.call("CreateChangeSet", input, map[string]string{"stack": "StackId", "changeSet": "Id"})
	s.steps = append(s.steps, scenariofile.Step{Wait: "change-set", ID: "%{changeSet}", Status: "CREATE_COMPLETE"})
	s.call("ExecuteChangeSet", object{"ChangeSetName": "%{changeSet}"}, nil)
}

// importsIntoNewStack reports whether an import is what made the stack.
func importsIntoNewStack(o *history.Operation) bool {
	return o.Kind == history.Import && o.Own[0].Status == "REVIEW_IN_PROGRESS"
}
