package gaps

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// gathered gives the document as it is stored, with each pin under its cause.
func (f *File) gathered() document {
	stored := f.document
	stored.Scenarios, stored.Causes, stored.Seen = map[string]*Entry{}, map[string]*cause{}, f.Seen.stored()
	for _, e := range f.Invariants {
		sortPins(e.Differences)
	}
	shared := map[*cause]map[pinText]*sharedPin{}
	for _, id := range slices.Sorted(maps.Keys(f.Scenarios)) {
		own, moved := f.Scenarios[id].split()
		if !own.empty() {
			stored.Scenarios[id] = own
		}
		times := map[pinText]int{}
		for _, pin := range moved {
			times[pin.text(0)]++
		}
		for _, pin := range moved {
			if shared[pin.cause] == nil {
				shared[pin.cause] = map[pinText]*sharedPin{}
			}
			count := times[pin.text(0)]
			s := cmp.Or(shared[pin.cause][pin.text(count)], &sharedPin{Operation: pin.operation, Pin: pin})
			if count > 1 {
				s.Times = count
			}
			if len(s.Scenarios) == 0 || s.Scenarios[len(s.Scenarios)-1] != id {
				s.Scenarios = append(s.Scenarios, id)
			}
			shared[pin.cause][pin.text(count)] = s
		}
	}
	for name, c := range f.Causes {
		if shared[c] != nil {
			stored.Causes[name] = c.holding(shared[c])
		}
	}
	return stored
}

// split takes out of an entry the pins that have a cause. If nothing else is left of it,
// they take along what people wrote on it.
func (e *Entry) split() (own *Entry, moved []Pin) {
	own = new(*e)
	own.Differences = nil
	for _, pin := range e.Differences {
		if pin.cause == nil {
			own.Differences = append(own.Differences, pin)
		} else {
			pin.Path = withoutIndexes(pin.Path)
			moved = append(moved, pin)
		}
	}
	sortPins(own.Differences)
	for i := 0; i < len(moved) && own.empty(); i++ {
		pin := &moved[i]
		pin.Reason, pin.Link = joinDistinct(pin.Reason, e.Reason), cmp.Or(pin.Link, e.Link)
		if pin.Link != e.Link {
			pin.Reason = joinDistinct(pin.Reason, e.Link)
		}
	}
	return own, moved
}

func joinDistinct(texts ...string) string {
	var distinct []string
	for _, text := range texts {
		if text != "" && !slices.Contains(distinct, text) {
			distinct = append(distinct, text)
		}
	}
	return strings.Join(distinct, "; ")
}

// withoutIndexes lets scenarios share a pin whichever element is wrong in each. It fits the same.
func withoutIndexes(path string) string {
	segments := result.SplitPath(path)
	for i, segment := range segments {
		if result.IsIndex(segment) && !strings.HasPrefix(segment, "#") {
			segments[i] = result.AnyIndex
		}
	}
	return strings.Join(segments, ".")
}

// pinText is all that a shared pin says, apart from its scenarios.
type pinText struct {
	cause *cause
	text  [9]string
	times int
}

func (p Pin) text(times int) pinText {
	return pinText{p.cause, [9]string{strconv.FormatBool(p.Blocked), p.operation, p.Key, p.Step, p.Path, string(p.Kind), readable.Value(p.Got), p.Reason, p.Link}, times}
}

// holding gives the cause with these pins, sorted. A reason or a link that all of them
// have becomes its own.
func (c cause) holding(pins map[pinText]*sharedPin) *cause {
	c.Differences = nil
	for _, key := range slices.SortedFunc(maps.Keys(pins), func(a, b pinText) int {
		return cmp.Or(slices.Compare(a.text[:], b.text[:]), cmp.Compare(a.times, b.times))
	}) {
		c.Differences = append(c.Differences, *pins[key])
	}
	c.lift(&c.Reason, func(p *sharedPin) *string { return &p.Reason })
	c.lift(&c.Link, func(p *sharedPin) *string { return &p.Link })
	return &c
}

func (c *cause) lift(own *string, of func(*sharedPin) *string) {
	common := *of(&c.Differences[0])
	if *own != "" && *own != common || slices.ContainsFunc(c.Differences, func(p sharedPin) bool { return *of(&p) != common }) {
		return
	}
	for i := range c.Differences {
		*own, *of(&c.Differences[i]) = common, ""
	}
}
