package gaps

import (
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// Pairing sets differences against an entry's pins.
type Pairing struct {
	// Closed has the pins that no difference fits, and Fresh the differences that
	// the entry does not accept. All others, advice aside, are marked as known.
	Closed []Pin
	Fresh  []*result.Difference
	// Varies says that a flaky cause has a part in the scenario.
	Varies bool
	// held has the pins that fit, and holders the difference that each fits. idle has those that
	// fit nothing and yet have not closed: they are flaky, or something flaky stopped the scenario.
	held    []Pin
	holders []*result.Difference
	idle    []Pin
}

// Pair gives each difference a pin of its own. A pin also holds for a difference
// that has become advice, as when an upgrade grades a fact down.
func (e *Entry) Pair(differences []*result.Difference) Pairing {
	p, pins := Pairing{Fresh: slices.Clone(differences)}, e.binding()
	// Advice comes last, so that it takes no pin from a difference that counts.
	slices.SortStableFunc(p.Fresh, func(a, b *result.Difference) int { return result.FalseFirst(a.Advice, b.Advice) })
	open := indexByPlace(pins)
	holders := make([]*result.Difference, len(pins))
	// Exact pins go first, so that a loose one is not spent on another's difference.
	for _, test := range []func(Pin, *result.Difference) bool{Pin.sameIndexes, Pin.equals, Pin.fits} {
		p.Fresh = slices.DeleteFunc(p.Fresh, func(d *result.Difference) bool {
			for _, i := range open.at(d) {
				if known := pins[i]; known.coversSurplus() || holders[i] == nil && test(known, d) {
					holders[i], d.Known = d, !d.Advice
					return true
				}
			}
			return false
		})
	}
	p.Fresh = slices.DeleteFunc(p.Fresh, func(d *result.Difference) bool {
		// A flaky entry accepts any value at the places that it pins.
		d.Known = !d.Advice && (e.NeedsFixing || e.Flaky && (len(pins) == 0 || len(open.at(d)) > 0))
		return d.Known || d.Advice
	})
	p.classify(pins, holders, p.acceptFlaky(e.flakyPins))
	return p
}

// acceptFlaky takes the differences of flaky causes out of the fresh ones, and reports
// whether one of them stopped the scenario.
func (p *Pairing) acceptFlaky(flakyPins map[sign][]Pin) (stopped bool) {
	p.Fresh = slices.DeleteFunc(p.Fresh, func(d *result.Difference) bool {
		at, _ := signOf(d.Operation, d.Path, d.Kind)
		d.Known = slices.ContainsFunc(flakyPins[at], func(pin Pin) bool { return pin.equals(d) || pin.fits(d) })
		p.Varies, stopped = p.Varies || d.Known, stopped || d.Known && d.Stopped
		return d.Known
	})
	return stopped
}

// classify makes each pin held, idle or closed, by the difference that fits it, if any.
func (p *Pairing) classify(pins []Pin, holders []*result.Difference, cutShort bool) {
	for i, pin := range pins {
		p.Varies = p.Varies || pin.flaky()
		cutShort = cutShort || pin.flaky() && holders[i] != nil && holders[i].Stopped
	}
	for i, pin := range pins {
		switch d := holders[i]; {
		case d == nil && (pin.flaky() || cutShort):
			p.idle = append(p.idle, pin)
		case d == nil:
			p.Closed = append(p.Closed, pin)
		case !d.Advice:
			p.held, p.holders = append(p.held, pin.renewed(d)), append(p.holders, d)
		}
	}
}

// Replaced calls visit for each fresh difference that stands where a pin has closed.
func (p Pairing) Replaced(visit func(old Pin, d *result.Difference)) {
	closed := indexByPlace(p.Closed)
	for _, d := range p.Fresh {
		if found := closed.at(d); len(found) > 0 {
			visit(p.Closed[found[0]], d)
		}
	}
}

// placeIndex finds pins, by their indexes, from a difference.
type placeIndex map[result.Place][]int

func indexByPlace(pins []Pin) placeIndex {
	index := placeIndex{}
	for i, pin := range pins {
		index[pin.place()] = append(index[pin.place()], i)
	}
	return index
}

func (index placeIndex) at(d *result.Difference) []int {
	if d.Key == "" {
		return index[d.Place()]
	}
	return slices.Concat(index[d.Place()], index[d.CountedPlace()])
}
