package invariant

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// A claim is something that a reply said of a stack, and that its events must bear
// out sooner or later. Clean-up reads them all last, so every claim is put to the test.
type claim struct {
	// logicalID is that of a resource, or empty for the stack itself.
	logicalID     string
	member, value string
}

// A claimSighting is where a claim was first made.
type claimSighting struct {
	reading
	path string
	// instead is what the events say, if they were last listed whole without the claim.
	instead string
	// borne says that the listing which is being read has the claim.
	borne bool
}

// noteClaim notes what a member of the structure at path says. The claim has the name that events give that member.
func (r reading) noteClaim(about *stack, c claim, path, member string) {
	if c.value == "" || about.claims[c] != nil {
		return
	}
	if about.claims == nil {
		about.claims = map[claim]*claimSighting{}
	}
	about.claims[c] = &claimSighting{reading: r, path: path + "." + member}
}

const noEvent = "(no event)"

// lastValues has the latest value that the events of one resource, or of the stack, gave each member that can be claimed.
type lastValues struct{ status, resourceType, physicalID string }

func (s *stack) testClaims(history []events.Event) {
	if slices.ContainsFunc(history, func(e events.Event) bool { return e.LogicalID == "" || e.Status == "" }) {
		return // it has been reported, and may be the event that a claim needs
	}
	latest, operation := s.bearOut(history)
	for c, sighting := range s.claims {
		last := latest[c.logicalID]
		switch {
		case sighting.borne, c.member == "ResourceStatus" && c.logicalID != "" && !events.Settled(last.status):
			// A resource whose events stop short is another rule's to report.
			sighting.instead = ""
		case c.member == "ResourceStatus":
			sighting.instead = cmp.Or(last.status, noEvent)
		case c.member == "OperationId" && len(history) > 0:
			sighting.instead = cmp.Or(operation, noEvent)
		case c.member == "ResourceType": // events that never have the member contradict nothing
			sighting.instead = last.resourceType
		default:
			sighting.instead = last.physicalID
		}
		sighting.borne = false
	}
}

// bearOut marks the claims that a history has. It gives the last values by logical id, and the last operation's id.
func (s *stack) bearOut(history []events.Event) (latest map[string]lastValues, operation string) {
	see := func(last *string, c claim) {
		if c.value == "" || c.value == *last {
			return
		}
		if *last = c.value; s.claims[c] != nil {
			s.claims[c].borne = true
		}
	}
	latest = map[string]lastValues{}
	for _, e := range history {
		id := e.LogicalID
		if e.IsOwn() {
			id = ""
		}
		last := latest[id]
		see(&operation, claim{"", "OperationId", e.OperationID})
		see(&last.status, claim{id, "ResourceStatus", e.Status})
		see(&last.resourceType, claim{id, "ResourceType", e.Type})
		see(&last.physicalID, claim{id, "PhysicalResourceId", e.PhysicalID})
		latest[id] = last
	}
	return latest, operation
}

// reportClaims goes by the last listing, since events may lag.
func (s *stack) reportClaims() {
	maps.DeleteFunc(s.claims, func(_ claim, sighting *claimSighting) bool { return sighting.instead == "" })
	for _, c := range slices.SortedFunc(maps.Keys(s.claims), func(a, b claim) int {
		return cmp.Compare(a.logicalID+a.member+a.value, b.logicalID+b.member+b.value)
	}) {
		sighting := s.claims[c]
		b := breach{rule: agreement, path: sighting.path, want: sighting.instead, got: c.value, message: "no event of " + cmp.Or(c.logicalID, "the stack") + " has this"}
		if c.member == "OperationId" {
			b.rule, b.kind = operationID, result.WrongID
		}
		sighting.broke(b)
	}
}
