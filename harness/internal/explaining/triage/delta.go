package triage

import (
	"net/http"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/readable"
)

// delta is how one scenario's differences moved.
type delta struct {
	worse    []*symptom
	revealed int // new, in steps that the earlier run never reached
	unmasked int // new, from a call on that went right only by a bug that is gone
	altered  int // at the same place, with another wrong value
	gone     int
}

// cancel pairs off the symptoms of two runs that are the same wrong value at the same
// place, and gives what is left of each.
func cancel(earlier, later []*symptom, placeOf func(*symptom) result.Place) (gone, come []*symptom) {
	type wrongValue struct {
		place result.Place
		value string
	}
	left := map[wrongValue][]*symptom{}
	for _, s := range earlier {
		key := wrongValue{placeOf(s), readable.Value(s.difference.Pinned())}
		left[key] = append(left[key], s)
	}
	paired := map[*symptom]bool{}
	come = slices.DeleteFunc(slices.Clone(later), func(s *symptom) bool {
		key := wrongValue{placeOf(s), readable.Value(s.difference.Pinned())}
		if len(left[key]) == 0 {
			return false
		}
		paired[left[key][0]], left[key] = true, left[key][1:]
		return true
	})
	return slices.DeleteFunc(slices.Clone(earlier), func(s *symptom) bool { return paired[s] }), come
}

// placing gives the way to tell whether symptoms of two runs are at one place.
func placing(earlier, later []*symptom) func(*symptom) result.Place {
	// Results from the first release have no keys.
	keyed := slices.ContainsFunc(earlier, func(s *symptom) bool { return s.difference.Key != "" }) &&
		slices.ContainsFunc(later, func(s *symptom) bool { return s.difference.Key != "" })
	return func(s *symptom) result.Place {
		place := s.difference.CountedPlace()
		if keyed {
			place = s.difference.Place()
		}
		// Known gaps can call any error "unsupported".
		if place.Kind == result.NotImplemented && s.at.failure().Exists() {
			place.Kind = result.UnexpectedError
			if s.at.failure().Get("HTTPStatus").Int() >= http.StatusInternalServerError {
				place.Kind = result.Broken
			}
		}
		return place
	}
}

func placesOf(symptoms []*symptom, placeOf func(*symptom) result.Place) map[result.Place]bool {
	places := map[result.Place]bool{}
	for _, s := range symptoms {
		places[placeOf(s)] = true
	}
	return places
}

func deltaOf(before, now subject, fixes fixes) delta {
	earlier, later := before.symptoms, now.symptoms
	placeOf := placing(earlier, later)
	wrongBefore := placesOf(earlier, placeOf)
	gone, come := cancel(earlier, later, placeOf)
	vacated := map[result.Place][]*result.Difference{}
	var d delta
	for _, f := range gone {
		place := placeOf(f)
		vacated[place] = append(vacated[place], f.difference)
		d.gone++
	}
	hidden, masked := hiddenFrom(before, now, gone), fixes.firstMasked(before, now)
	for _, f := range come {
		place := placeOf(f)
		was := vacated[place]
		if len(was) > 0 {
			vacated[place] = was[1:]
			d.gone--
		}
		switch {
		case len(was) == 0 && hidden(f.difference):
			d.revealed++
		case masked > 0 && f.difference.Call >= masked:
			d.unmasked++
		case len(was) == 0 && f.difference.Known && wrongBefore[place]: // a list holds more of what others left
		case len(was) == 0 && (refusesWhatWentWrong(f, gone) || f.shifted && wrongBefore[placeOf(f.follows)]):
			d.altered++
		case len(was) == 0:
			d.worse = append(d.worse, f)
		case isAsBefore(f.difference, was[0]):
		case was[0].Known && now.scenario.Fails():
			d.worse = append(d.worse, f) // a known gap pins its wrong value
		default:
			d.altered++
		}
	}
	keepLinksWithin(d.worse)
	return d
}

func isAsBefore(d, was *result.Difference) bool {
	return d.Known || pattern.FitsJSON(was.Pinned(), d.Got)
}

// hiddenFrom tells whether the earlier run could not have seen a difference of the later one.
func hiddenFrom(before, now subject, gone []*symptom) func(*result.Difference) bool {
	reached, within := reach(before.scenario), withinMissing(gone)
	return func(d *result.Difference) bool { return !reached(now.met(d)) || within(d) }
}

// reach tells whether a run that may have stopped got as far as a difference of
// a later run. A call that stopped one run and now breaks another way was reached;
// the checks on its reply were not.
func reach(s *result.Scenario) func(*result.Difference) bool {
	stop := slices.IndexFunc(s.Differences, func(d result.Difference) bool { return d.Stopped })
	return func(d *result.Difference) bool {
		if stop < 0 {
			return true
		}
		last, lacking := s.Differences[stop].Call, s.Differences[stop].Kind == result.NotImplemented
		// A fact may be asserted of a reply long after it came.
		unasserted := d.Kind.InReply() && d.Evidence.ID != "" && !slices.ContainsFunc(s.Evidence, func(e result.Evidence) bool { return e.ID == d.Evidence.ID })
		if last == 0 {
			return !lacking && s.Blocked == nil
		}
		return d.Call < last && !unasserted || d.Call == last && !lacking && (d.Kind == result.Broken || d.Kind == result.NotImplemented)
	}
}

// met places a difference where the scenario met it. It may miss a value that it needs
// many calls after the reply that lacked it.
func (s subject) met(d *result.Difference) *result.Difference {
	last := len(s.moments)
	for last > 0 && s.moments[last-1].Cleanup {
		last--
	}
	if d.Stopped && d.Kind.InReply() && last > d.Call {
		return &result.Difference{Call: last, Kind: d.Kind}
	}
	return d
}

// withinMissing tells whether a difference lies in something that used to be missing as a whole.
func withinMissing(gone []*symptom) func(*result.Difference) bool {
	missing := map[spot]bool{}
	for _, f := range gone {
		if place := f.difference.Place(); place.Kind == result.Missing {
			missing[spot{f.difference.Step, place.Path}] = true
		}
	}
	return func(d *result.Difference) bool {
		segments := result.SplitPath(d.Place().Path)
		for n := range segments {
			if missing[spot{d.Step, strings.Join(segments[:n], ".")}] {
				return true
			}
		}
		return false
	}
}

// refusesWhatWentWrong reports whether a call is now refused whose operation used to end wrongly.
func refusesWhatWentWrong(f *symptom, gone []*symptom) bool {
	return f.difference.Kind == result.UnexpectedError && slices.ContainsFunc(gone, func(old *symptom) bool {
		return old.difference.Kind == result.WrongStatus && old.at.startedAt > 0 && old.at.startedAt == f.difference.Call
	})
}

// keepLinksWithin makes a cause of each symptom that follows from an old one.
func keepLinksWithin(symptoms []*symptom) {
	among := make(map[*symptom]bool, len(symptoms))
	for _, f := range symptoms {
		among[f] = true
	}
	for _, f := range symptoms {
		if !among[f.follows] {
			f.follows = nil
		}
	}
}

func (d delta) note() string {
	switch {
	case d.unmasked > 0:
		return "a bug that is gone used to hide " + readable.Count(d.unmasked, "difference")
	case d.revealed > 0:
		return "gets further, and meets " + readable.Count(d.revealed, "difference")
	case d.altered > 0:
		return "another wrong value in " + readable.Count(d.altered, "place")
	case d.gone > 0:
		return readable.Count(d.gone, "difference") + " gone"
	}
	return ""
}
