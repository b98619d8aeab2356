package triage

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// spot is a path within the reply of one step.
type spot struct{ step, path string }

// foldSiblings folds what comes with a wrong status or error code in the same
// object: its reason or message, or the rest of what is then another event.
func foldSiblings(symptoms []*symptom) {
	leaders := map[spot]*symptom{}
	for _, f := range symptoms {
		parent, member := cutLast(f.difference.Path)
		if f.difference.Kind == result.WrongValue {
			for _, dependant := range dependants(member) {
				leaders[spot{f.difference.Step, parent + dependant}] = f
			}
		}
	}
	for _, f := range symptoms {
		f.follows = leaders[spot{f.difference.Step, f.difference.Path}]
	}
}

// dependants lists the members whose values go with that of another.
func dependants(member string) []string {
	switch member {
	case "Code":
		return []string{"Message", "HTTPStatus"}
	case "StackStatus":
		return []string{"StackStatusReason", "DetailedStatus", "DeletionTime", "Outputs"}
	case "Status":
		return []string{"StatusReason", "ExecutionStatus"}
	case "ResourceStatus":
		return []string{"ResourceStatusReason", "PhysicalResourceId", "ResourceProperties", "DetailedStatus"}
	case "LogicalResourceId":
		return []string{"ResourceType", "Action", "Replacement"}
	}
	return nil
}

func cutLast(path string) (parent, member string) {
	at := strings.LastIndexByte(path, '.') + 1
	return path[:at], path[at:]
}

// foldShifted folds what comes after the first event that is missing, extra or another:
// from there on, each event is compared with one that it was never meant to be.
func foldShifted(symptoms []*symptom) {
	type shift struct {
		first *symptom
		index int
	}
	shifts := map[spot]shift{}
	for _, f := range symptoms {
		segments := result.SplitPath(f.difference.Path)
		at := slices.IndexFunc(segments, result.IsIndex)
		if f.difference.Operation != "cloudformation.DescribeStackEvents" || at < 0 || f.follows != nil {
			continue
		}
		index, err := strconv.Atoi(segments[at])
		list, member := spot{f.difference.Step, strings.Join(segments[:at], ".")}, strings.Join(segments[at+1:], ".")
		switch earlier, shifted := shifts[list]; {
		case err != nil:
		case shifted && index >= earlier.index:
			f.follows, f.shifted = earlier.first, true
		case member == "" || f.difference.Kind == result.WrongValue && (member == "ResourceStatus" || member == "LogicalResourceId"):
			shifts[list] = shift{f, index}
		}
	}
}

// foldIntoLoss folds into a lost or leaked resource the other differences from the same
// fact, and the events that tell of the delete that should not have been.
func foldIntoLoss(symptoms []*symptom) {
	at := slices.IndexFunc(symptoms, func(f *symptom) bool { return f.follows == nil && f.fault.harm.rank() <= Leaked.rank() })
	if at < 0 {
		return
	}
	loss := symptoms[at]
	for _, f := range symptoms {
		d := f.difference
		sameFact := d.Evidence.ID != "" && d.Evidence.ID == loss.difference.Evidence.ID
		spared := loss.fault.harm == Lost && (strings.Contains(string(d.Want), "DELETE_SKIPPED") || strings.Contains(string(d.Want), "DELETE_FAILED"))
		if f.follows == nil && f.fault.harm.rank() > Leaked.rank() && d.Kind.InReply() && !d.InError() && !d.Stopped && (sameFact || spared) {
			f.follows = loss
		}
	}
}

// foldLater folds all that comes after a step that went the wrong way, and each
// echo of a wrong value in a later reply.
func foldLater(symptoms []*symptom) {
	var derailed *symptom
	firstSeen, asserted := map[[2]string]*symptom{}, map[[3]string]*symptom{}
	for _, f := range symptoms {
		d := f.difference
		if derailed != nil {
			f.follows = derailed
			continue
		}
		if derails(d) {
			derailed = f
		}
		// A snapshot repeats what a fact has found.
		where := [3]string{f.signature.Operation, f.signature.Path, string(d.Kind)}
		if d.Evidence.ID != "" && f.follows == nil {
			asserted[where] = f
		} else if f.follows == nil && d.Kind.InReply() && asserted[where] != nil && asserted[where].fault.title == f.fault.title+byFact(asserted[where].difference) {
			f.follows = asserted[where]
		}
		if f.follows != nil || !distinctive(d) {
			continue
		}
		values := [2]string{readable.Value(d.Want), readable.Value(d.Got)}
		if f.follows = firstSeen[values]; f.follows == nil {
			firstSeen[values] = f
		}
	}
}

// derails reports whether the target's state is not the scenario's from here on.
func derails(d *result.Difference) bool {
	return !d.Kind.InReply() && d.Kind != result.StaleSnapshot && d.Stopped ||
		d.Kind == result.WrongStatus
}

// distinctive reports whether meeting the same two values again is no coincidence,
// as it would be for true and false, or for a wanted <any>.
func distinctive(d *result.Difference) bool {
	const shortest = len(`"<any>"`) + 1
	return (d.Kind == result.WrongValue || d.Kind == result.WrongStatus) && len(d.Want) >= shortest && len(d.Got) >= shortest
}
