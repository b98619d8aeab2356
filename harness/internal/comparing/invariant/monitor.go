package invariant

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/xmltree"
	"github.com/cfn-parity/cfn-parity/internal/apimodel"
)

// object is a structure in a request or a reply.
type object = map[string]any

// Call is one call of CloudFormation.
type Call struct {
	// Operation has no service before it: "DescribeStacks".
	Operation string
	Input     object
	// After and Cleanup place the call in its scenario, as in [result.Violation].
	After   int
	Cleanup bool
}

// Monitor follows the replies of one play. It is not safe for concurrent use.
type Monitor struct {
	identity transcript.Identity
	started  time.Time
	now      func() time.Time
	found    result.Invariants
	places   int

	stacks     map[string]*stack // by id
	named      map[string]*stack // the latest of each name
	changeSets map[string]*changeSet
	// pages holds what a listing has given so far.
	pages map[nextPage][]any
	// operations has the ids that calls have given.
	operations map[string]bool
	// soundID is the last id of a stack that had the right form, and the name that came with it.
	soundID [2]string
}

// NewMonitor starts to follow a play.
func NewMonitor(identity transcript.Identity) *Monitor {
	return &Monitor{
		identity: identity, started: time.Now(), now: time.Now, found: result.Invariants{Findings: []result.Finding{}},
		stacks: map[string]*stack{}, named: map[string]*stack{}, changeSets: map[string]*changeSet{},
		pages: map[nextPage][]any{}, operations: map[string]bool{},
	}
}

// See checks a reply as it came over HTTP.
func (m *Monitor) See(call Call, status int, body *xmltree.Body) {
	r := reading{m, &call}
	operation := apimodel.Find(call.Operation)
	if status < http.StatusMultipleChoices && !transcript.IsRead(call.Operation) {
		r.change()
	}
	if operation == nil {
		return
	}
	if reply, ok := r.decode(operation, status, body); ok && operation.Output != nil {
		r.result(operation.Output, reply)
	}
}

// result checks the result of a call that succeeded. It takes out of the reply
// whatever breaks the model, so that one fault is not found again as another.
func (r reading) result(output *apimodel.Shape, reply object) {
	r.learn(reply)
	r.value(output, reply, "")
	r.listings(output, reply)
}

// Finish makes the checks that had to wait for the last reply, and gives all that was found.
func (m *Monitor) Finish() *result.Invariants {
	m.endQuiet()
	for _, id := range slices.Sorted(maps.Keys(m.stacks)) {
		m.stacks[id].reportClaims()
		m.stacks[id].exports.check()
	}
	return new(m.found) // a copy, so that the result does not keep every reply alive
}

// A reading is the monitor at work on the reply to one call.
type reading struct {
	*Monitor
	call *Call
}

// A breach is one place where a reply breaks a rule.
type breach struct {
	rule rule
	// subject divides a rule's findings, where it has one for each member.
	subject string
	// path has # for each index.
	path string
	kind result.Kind
	// want and got are nil if absent.
	want, got any
	// steady says that got is the same on every run, so that a known gap can pin it.
	steady  bool
	message string
}

// maxText bounds a name or a value from a reply, as a finding keeps it.
const maxText = 500

func (r reading) broke(b breach) {
	v := result.Violation{After: r.call.After, Cleanup: r.call.Cleanup, Difference: result.Difference{
		Step: r.call.Operation, Operation: "cloudformation." + r.call.Operation, Path: clip(strings.Trim(b.path, ".")),
		Kind: cmp.Or(b.kind, result.WrongValue), Want: shown(b.want), Got: shown(b.got), Message: clip(b.message), Evidence: b.rule,
	}}
	if b.steady {
		v.Pattern = shown(pattern.Literal(b.got))
	} else if b.got != nil {
		v.Pattern = result.JSON(pattern.Any)
	}
	fresh := result.Finding{Invariant: b.rule.ID, Subject: clip(b.subject), Outcome: result.Diverged, Scenarios: 1}
	finding := r.found.Find(fresh.Name())
	if finding == nil && r.places < result.MaxPlaces {
		r.found.Findings = append(r.found.Findings, fresh)
		finding = &r.found.Findings[len(r.found.Findings)-1]
	}
	if finding == nil {
		return
	}
	if finding.Count++; r.places < result.MaxPlaces && !slices.ContainsFunc(finding.Places, v.SamePlace) {
		v.Input = result.JSON(r.call.Input)
		finding.Places, r.places = append(finding.Places, v), r.places+1
	}
}

func shown(value any) json.RawMessage {
	if value == nil {
		return nil
	}
	if text, ok := value.(string); ok {
		value = clip(text)
	}
	return result.JSON(value)
}

// clip copies what it keeps, since a part of a reply would hold all of it in memory.
func clip(text string) string {
	return strings.Clone(strings.ToValidUTF8(text[:min(len(text), maxText)], ""))
}

func (r reading) asked(member string) string { return pattern.Text(r.call.Input, member) }

// sortedKeys gives the keys of the entries that are wanted, so that findings come in the same order on every run.
func sortedKeys[V any](entries map[string]V, wanted func(string, V) bool) (keys []string) {
	for key, value := range entries {
		if wanted(key, value) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}
