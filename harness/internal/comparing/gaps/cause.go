package gaps

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// cause is one fault of the target, with every difference that comes of it. Its name
// is only a label: a difference is known by its pin, wherever the file keeps that.
type cause struct {
	Reason string `json:"reason"`
	Link   string `json:"link"`
	// Flaky lets its differences come and go.
	Flaky       bool        `json:"flaky,omitempty"`
	Differences []sharedPin `json:"differences"`
}

// sharedPin is a pin that several scenarios have.
type sharedPin struct {
	Operation string `json:"operation,omitempty"`
	Pin
	// Times says how often each scenario has it, if more than once.
	Times     int      `json:"times,omitempty"`
	Scenarios []string `json:"scenarios"`
}

// spread gives each scenario's entry the pins that the causes have for it.
func (f *File) spread() {
	f.flakyPins = map[sign][]Pin{}
	for _, name := range slices.Sorted(maps.Keys(f.Causes)) {
		c := f.Causes[name]
		for _, shared := range c.Differences {
			pin := shared.Pin
			pin.cause, pin.operation = c, shared.Operation
			if at, found := signOf(pin.operation, pin.Path, pin.Kind); found && c.Flaky && !pin.Blocked {
				f.flakyPins[at] = append(f.flakyPins[at], pin)
			}
			for _, id := range shared.Scenarios {
				e := cmp.Or(f.Scenarios[id], &Entry{})
				e.Differences, f.Scenarios[id] = append(e.Differences, slices.Repeat([]Pin{pin}, max(shared.Times, 1))...), e
			}
		}
	}
}

// sign is what a difference of a flaky cause is recognised by, besides its value, in a
// scenario that does not list it.
type sign struct {
	operation, member string
	kind              result.Kind
}

// signOf finds none for what many faults have in common: a wrong outcome, or a whole
// element that is missing from a list.
func signOf(operation, path string, kind result.Kind) (sign, bool) {
	found := sign{operation: operation, kind: kind}
	if segments := result.SplitPath(path); segments != nil && !result.IsIndex(segments[len(segments)-1]) {
		found.member = segments[len(segments)-1]
	}
	return found, operation != "" && (found.member != "" || kind == result.Broken || kind == result.UnexpectedError)
}

// filing is a pin with the title that triage gives its difference.
type filing struct {
	pin   *Pin
	title string
}

// assignCauses gives a cause to each pin that has none. It is the one with the pin's title, or
// else the one that holds most differences with that title, since people may rename and
// merge causes, or else a new one.
func (f *File) assignCauses(filings []filing) {
	votes, most := map[string]map[*cause]int{}, map[string]*cause{}
	for _, filed := range filings {
		if c := filed.pin.cause; c != nil {
			if votes[filed.title] == nil {
				votes[filed.title] = map[*cause]int{}
			}
			if votes[filed.title][c]++; votes[filed.title][c] > votes[filed.title][most[filed.title]] {
				most[filed.title] = c
			}
		}
	}
	for _, filed := range filings {
		if filed.pin.cause != nil {
			continue
		}
		if filed.pin.cause = cmp.Or(f.Causes[filed.title], most[filed.title]); filed.pin.cause == nil {
			filed.pin.cause = &cause{}
			f.Causes[filed.title] = filed.pin.cause
		}
	}
}

// Notes gives the reason and the link that stand for an entry: its own, or else those of
// its differences and their causes.
func (e *Entry) Notes() (reason, link string) {
	var reasons []string
	for _, pin := range e.Differences {
		its := cmp.Or(pin.cause, &cause{})
		reasons, link = append(reasons, cmp.Or(pin.Reason, its.Reason)), cmp.Or(link, pin.Link, its.Link)
	}
	slices.Sort(reasons)
	return cmp.Or(e.Reason, strings.TrimPrefix(strings.Join(slices.Compact(reasons), "; "), "; ")), cmp.Or(e.Link, link)
}
