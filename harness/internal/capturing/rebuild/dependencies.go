package rebuild

import (
	"cmp"
	"math"
	"slices"
)

// timing is a resource with its places in the history, which every other resource is compared with.
type timing struct {
	*resource
	// declared says that the real template has it, and so gives its dependencies.
	declared, deploys, removes               bool
	began, ended, removalBegan, removalEnded int
}

func (s *stack) timingOf(r *resource) *timing {
	t := &timing{resource: r, declared: s.template.declares(r.id), began: math.MinInt, removalBegan: math.MaxInt, removalEnded: math.MaxInt}
	if w := r.find(isForward); w != nil {
		t.deploys, t.began, t.ended = true, w.began(), w.ended()
	}
	if w := r.find(isRemoval); w != nil {
		t.removes, t.removalBegan = true, w.began()
		if last := r.latest(); last.outcome == done || last.outcome == skipped { // a delete that failed never ends
			t.removalEnded = last.ended()
		}
	}
	return t
}

// inferDependencies makes each resource depend on the last one that was done before it began, and on
// those whose delete seems to have waited for its own.
func (b *builder) inferDependencies(s *stack) {
	order := make([]*timing, len(s.resources))
	for i, r := range s.resources {
		order[i] = s.timingOf(r)
	}
	slices.SortStableFunc(order, func(x, y *timing) int {
		return cmp.Or(cmp.Compare(x.began, y.began), cmp.Compare(y.removalBegan, x.removalBegan))
	})
	for i, r := range order {
		if trigger := r.lastDoneBefore(order[:i]); trigger != nil {
			b.depend(r.resource, trigger.resource)
		}
	}
	for i, r := range order {
		if waitedFor := r.lastRemovedBefore(order[i+1:]); waitedFor != nil && (r.removes || waitedFor.find(isRemoval).phase == removing) {
			b.depend(waitedFor.resource, r.resource)
		}
	}
}

// lastDoneBefore gives, of the resources that r may depend on, the one whose work ended last.
func (r *timing) lastDoneBefore(earlier []*timing) (last *timing) {
	if r.declared || !r.deploys {
		return nil
	}
	for _, other := range slices.Backward(earlier) {
		if other.deploys && other.ended < r.began && (last == nil || other.ended >= last.ended) && r.mayDependOn(other) {
			last = other
		}
	}
	return last
}

// lastRemovedBefore gives, of the resources that may depend on r, the one whose delete ended last.
func (r *timing) lastRemovedBefore(later []*timing) (last *timing) {
	for _, other := range later {
		if other.removes && !other.declared && (last == nil || other.removalEnded > last.removalEnded) && other.mayDependOn(r) {
			last = other
		}
	}
	return last
}

func (b *builder) depend(r, on *resource) {
	if !slices.Contains(r.dependsOn, on.id) {
		r.dependsOn = append(r.dependsOn, on.id)
		b.infer("Dependencies are inferred from the order of the events.")
	}
}

// mayDependOn reports whether no phase of the history rules the dependency out.
func (r *timing) mayDependOn(other *timing) bool {
	// If r stays, what it depends on must stay too. Otherwise r must go first.
	if other.removes && (!r.removes && !other.replaced() || r.removes && r.removalEnded >= other.removalBegan) {
		return false
	}
	for _, w := range r.works {
		if !isForward(w) && !isRestore(w) {
			continue
		}
		// The other must have been finished, if it had anything to do in that phase.
		var last *work
		for _, o := range other.works {
			if o.phase == w.phase && o.verb != remove && o.operation <= w.operation {
				last = o
			}
		}
		pending := other.deploys && (w.phase == forward || !other.added())
		if last == nil && pending || last != nil && (last.outcome != done || last.ended() >= w.began()) {
			return false
		}
	}
	return true
}
