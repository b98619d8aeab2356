package pattern

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// Rules relax matching for a whole scenario.
type Rules struct {
	// Unordered names the members whose lists match in any order.
	Unordered []string
	// Newer reports whether a member was added to the API after the recording, and
	// so is not extra. It is asked only about members that the pattern lacks.
	Newer func(member string) bool
	// Ignore lists the places whose differences are left out.
	Ignore []Ignore
	// ByPosition explains two ordered lists that differ element by element, without
	// aligning them first. Facts use it, since their known gaps hold paths that were found that way.
	ByPosition bool
}

// Members gives a Rules.Newer that knows a fixed list of names.
func Members(names []string) func(string) bool {
	return func(member string) bool { return slices.Contains(names, member) }
}

// Matcher matches the replies of one scenario, and remembers from one to the
// next what its placeholders stand for. It is not safe for concurrent use.
type Matcher struct {
	vars   Variables
	rules  Rules
	bound  *bindings
	hid    []bool // by index in rules.Ignore
	parsed map[string][]segment
	effort int
}

// NewMatcher starts a scenario. It calls vars during each match, so variables
// may be added along the way.
func NewMatcher(vars Variables, rules Rules) *Matcher {
	return &Matcher{vars: vars, rules: rules, bound: newBindings(), hid: make([]bool, len(rules.Ignore))}
}

// Match returns every place where got, which may be [Absent], differs from want.
// The error is that of [Validate].
func (m *Matcher) Match(want, got any) ([]Mismatch, error) { return m.MatchMember("", want, got) }

// MatchMember is [Matcher.Match] for a value that was taken from the named
// member of a reply, which matters if Rules.Unordered lists that name.
func (m *Matcher) MatchMember(member string, want, got any) ([]Mismatch, error) {
	if err := Validate(want, m.vars); err != nil {
		return nil, err
	}
	m.parsed, m.effort = nil, 0 // a variable may have changed since the last match
	mark := m.bound.mark()
	found := m.compare(want, got, member, nil)
	if len(found) == 0 || len(m.rules.Ignore) == 0 {
		return found, nil
	}
	m.bound.undo(mark)
	return m.compareIgnoring(want, got, member, len(m.unignored(found, got))), nil
}

// Fits reports whether got matches a pattern that stands alone, outside any scenario.
func Fits(want, got any, vars Variables) bool {
	found, err := NewMatcher(vars, Rules{}).Match(want, got)
	return err == nil && len(found) == 0
}

// FitsJSON is [Fits] for a pattern and a value that are still JSON. What is absent fits nothing.
func FitsJSON(want, got []byte) bool {
	wanted, wantErr := Decode(want)
	given, gotErr := Decode(got)
	return wantErr == nil && gotErr == nil && Fits(wanted, given, nil)
}

// matchEffort bounds, in values compared, the search for the best pairing in one
// match. Past it, lists are compared in the order in which they stand.
const matchEffort = 10_000_000

func (m *Matcher) outOfEffort() bool { return m.effort > matchEffort }

// fits reports whether got matches want, and binds placeholders only if it does.
func (m *Matcher) fits(want, got any, member string) bool {
	m.effort++
	mark := m.bound.mark()
	if m.fitsValue(want, got, member) {
		return true
	}
	m.bound.undo(mark)
	return false
}

// wouldFit is fits without binding anything.
func (m *Matcher) wouldFit(want, got any, member string) bool {
	defer m.bound.undo(m.bound.mark())
	return m.fits(want, got, member)
}

func (m *Matcher) fitsValue(want, got any, member string) bool {
	if condition, ok := want.(Condition); ok {
		return len(condition.mismatches(m, got, nil)) == 0
	}
	name, operand := operator(want)
	switch got.(type) {
	case ignored:
		return true
	case Absent:
		return name == Optional || IsAbsent(want)
	}
	switch name {
	case Optional:
		return m.fits(operand, got, member)
	case OneOf:
		return slices.ContainsFunc(operand.([]any), func(choice any) bool { return m.fits(choice, got, member) })
	}
	switch want := operand.(type) {
	case string:
		text, ok := got.(string)
		return want == Any || ok && m.fitsText(want, text)
	case map[string]any:
		object, ok := AsObject(got)
		return ok && !slices.ContainsFunc(m.pairMembers(want, object), func(p memberPair) bool {
			return !m.fits(p.want, p.got, p.key)
		})
	case []any:
		list, ok := got.([]any)
		if ok && m.isUnordered(name, member) {
			return m.fitsUnordered(want, list)
		}
		return ok && m.fitsOrdered(want, list)
	case Absent:
		return false
	}
	return sameScalar(want, got)
}

func (m *Matcher) isUnordered(operatorName, member string) bool {
	return operatorName == Unordered || slices.Contains(m.rules.Unordered, member)
}

// compare lists the differences, and binds the placeholders of whatever matches.
func (m *Matcher) compare(want, got any, member string, at path) []Mismatch {
	if condition, ok := want.(Condition); ok {
		return condition.mismatches(m, got, at)
	}
	if m.fits(want, got, member) {
		return nil
	}
	name, operand := operator(want)
	switch {
	case IsAbsent(got):
		return mismatch(at, result.Missing, want, got)
	case IsAbsent(want):
		return mismatch(at, result.Extra, want, got)
	case name == Optional:
		return m.compare(operand, got, member, at)
	case name == OneOf:
		if choices := operand.([]any); isContainer(got) {
			return m.compare(choices[m.closest(choices, got, member)], got, member, at)
		}
		return mismatch(at, result.WrongValue, want, got)
	}
	return m.compareValue(name, operand, got, member, at)
}

func (m *Matcher) compareValue(operatorName string, want, got any, member string, at path) []Mismatch {
	found := mismatch(at, result.WrongValue, want, got)
	switch want := want.(type) {
	case string:
		if text, ok := got.(string); ok {
			if found[0].Message = m.wrongID(want, text); found[0].Message != "" {
				found[0].Kind = result.WrongID
			}
		}
	case map[string]any:
		if object, ok := AsObject(got); ok {
			found = nil
			for _, p := range m.pairMembers(want, object) {
				found = append(found, m.compare(p.want, p.got, p.key, at.member(p.key, p.label))...)
			}
		}
	case []any:
		if list, ok := got.([]any); ok {
			return m.compareList(want, list, m.isUnordered(operatorName, member), at)
		}
	}
	return found
}

func isContainer(value any) bool {
	_, isList := value.([]any)
	_, isObject := AsObject(value)
	return isList || isObject
}

func sameScalar(want, got any) bool {
	a, wantsNumber := numberText(want)
	b, gotNumber := numberText(got)
	if !wantsNumber || !gotNumber {
		return !isContainer(got) && want == got
	}
	if a == b || !strings.ContainsAny(a+b, ".eE") {
		return a == b // long integers would round to the same float
	}
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return errX == nil && errY == nil && x == y
}

func numberText(value any) (string, bool) {
	switch value.(type) {
	case json.Number, float64, float32, int, int32, int64:
		return fmt.Sprint(value), true
	}
	return "", false
}
