package pattern

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A segment is a piece of a text pattern: literal text, or a hole.
type segment struct {
	// hole is empty, Any, a shape, setOpen or a placeholder.
	hole    string
	literal string
	items   []any // of a set
}

func (s segment) isPlaceholder() bool {
	return s.hole != "" && s.hole != Any && s.hole != setOpen && !s.hasShape()
}

func (s segment) hasShape() bool {
	return strings.HasPrefix(s.hole, "<any:") && shapes()[s.hole] != nil
}

// parse splits a text pattern. Holes are found before variables are filled, so
// the value of a variable is always literal.
func (m *Matcher) parse(want string) []segment {
	if segments, ok := m.parsed[want]; ok {
		return segments
	}
	var segments []segment
	for rest := want; rest != ""; {
		before, hole, after := cutHole(rest)
		literal, _ := m.vars.FillText(before) // validated by Match
		segments = append(segments, segment{literal: literal})
		next := segment{hole: hole}
		rest = after
		switch next.hole {
		case setOpen:
			var items string
			items, rest, _ = strings.Cut(rest, setClose)
			next.items = setItems(items)
		case setClose:
			next = segment{literal: setClose}
		}
		segments = append(segments, next)
	}
	if m.parsed == nil {
		m.parsed = map[string][]segment{}
	}
	m.parsed[want] = segments
	return segments
}

func setItems(text string) (items []any) {
	for item := range strings.SplitSeq(text, setSeparator) {
		items = append(items, item)
	}
	return items
}

func isPlain(want string) bool {
	return strings.IndexByte(want, '<') < 0 && strings.IndexByte(want, '%') < 0
}

// fitsText binds what it can, and leaves undoing to its caller.
func (m *Matcher) fitsText(want, got string) bool {
	if isPlain(want) {
		return want == got
	}
	if text, isBound := m.bound.text[want]; isBound {
		m.effort += len(text) / 64
		return text == got
	}
	s := m.newSearch(m.parse(want), got)
	if !s.from(0, 0) {
		return false
	}
	for i, seg := range s.segments {
		if seg.isPlaceholder() && s.first[seg.hole] == i && !m.bound.bind(seg.hole, s.taken[i]) {
			return false
		}
	}
	return true
}

// searchEffort bounds, in bytes compared, the search through one string. Only a
// set, a shape, or a new placeholder that occurs twice, makes the search go back at all.
const searchEffort = 1 << 24

// A search gives each hole the shortest text that lets the rest match.
type search struct {
	m        *Matcher
	text     string
	segments []segment
	taken    []string       // by segment
	first    map[string]int // the segment at which each new placeholder first occurs
	free     int            // from this segment on, no hole constrains another
	effort   int
}

func (m *Matcher) newSearch(parsed []segment, text string) *search {
	s := &search{m: m, text: text, first: map[string]int{}}
	var run strings.Builder
	flush := func() {
		if run.Len() > 0 {
			s.segments = append(s.segments, segment{literal: run.String()})
			run.Reset()
		}
	}
	for _, seg := range parsed {
		if known, isBound := m.bound.text[seg.hole]; isBound || seg.hole == "" {
			run.WriteString(seg.literal)
			run.WriteString(known)
			continue
		}
		flush()
		if _, repeated := s.first[seg.hole]; repeated || seg.hole == setOpen || seg.hasShape() {
			s.free = len(s.segments) + 1
		} else if seg.isPlaceholder() {
			s.first[seg.hole] = len(s.segments)
		}
		s.segments = append(s.segments, seg)
	}
	flush()
	s.taken = make([]string, len(s.segments))
	return s
}

// known gives the text of segment i, if it is already decided.
func (s *search) known(i int) (string, bool) {
	seg := s.segments[i]
	if seg.isPlaceholder() && s.first[seg.hole] < i {
		return s.taken[s.first[seg.hole]], true
	}
	return seg.literal, seg.hole == ""
}

// from reports whether the segments from i on match the text from start on.
func (s *search) from(i, start int) bool {
	if i == len(s.segments) {
		return start == len(s.text)
	}
	if text, ok := s.known(i); ok {
		s.spend(len(text))
		return strings.HasPrefix(s.text[start:], text) && s.from(i+1, start+len(text))
	}
	shortest := start
	if s.segments[i].isPlaceholder() {
		shortest = s.after(start)
	}
	for end := s.nextEnd(i, shortest); end >= 0; end = s.nextEnd(i, s.after(end)) {
		s.taken[i] = s.text[start:end]
		mark := s.m.bound.mark()
		if s.allows(i) && s.from(i+1, end) {
			return true
		}
		s.m.bound.undo(mark)
		// With nothing constrained ahead, a later end only leaves less room.
		if i >= s.free || !s.spend(64) {
			break
		}
	}
	return false
}

func (s *search) allows(i int) bool {
	if seg := s.segments[i]; seg.hasShape() {
		return s.spend(len(s.taken[i])) && shapes()[seg.hole].MatchString(s.taken[i])
	}
	if s.segments[i].hole != setOpen {
		return true
	}
	s.spend(len(s.taken[i]))
	items := s.segments[i].items
	return strings.Count(s.taken[i], setSeparator)+1 == len(items) && s.m.fitsUnordered(items, setItems(s.taken[i]))
}

// nextEnd gives the first place, at or after least, where hole i could end, or -1.
func (s *search) nextEnd(i, least int) int {
	if least > len(s.text) {
		return -1
	}
	last := len(s.segments) - 1
	if i == last {
		return len(s.text)
	}
	next := s.segments[i+1].literal
	if i+1 == last && next != "" {
		if !strings.HasSuffix(s.text[least:], next) {
			return -1
		}
		return len(s.text) - len(next)
	}
	at := strings.Index(s.text[least:], next)
	if at < 0 {
		s.spend(len(s.text) - least)
		return -1
	}
	s.spend(at)
	return least + at
}

// after gives the offset of the next character.
func (s *search) after(offset int) int {
	_, size := utf8.DecodeRuneInString(s.text[offset:])
	return offset + max(size, 1)
}

func (s *search) spend(bytes int) bool {
	s.effort += bytes
	s.m.effort += bytes / 64
	return s.effort < searchEffort && !s.m.outOfEffort()
}

// wrongID explains a text that has the right shape but the wrong id in it. It
// returns "" for a text that differs in another way.
func (m *Matcher) wrongID(want, got string) string {
	actual, trial := m.bound, newBindings()
	m.bound = trial
	fits := m.fitsText(want, got)
	m.bound = actual
	if !fits {
		return ""
	}
	for _, placeholder := range trial.trail {
		text := trial.text[placeholder]
		if earlier, ok := actual.text[placeholder]; ok && earlier != text {
			return fmt.Sprintf("%s stands for %q elsewhere", placeholder, earlier)
		}
		if other, ok := actual.owner[ofKind(placeholder, text)]; ok && other != placeholder {
			return fmt.Sprintf("%q is %s, and %s must be another", text, other, placeholder)
		}
	}
	return ""
}
