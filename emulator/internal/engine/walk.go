package engine

import "github.com/cfn-parity/cfn-parity/emulator/internal/sim"

// graph is resources, and the order in which they can be visited.
type graph []node

type node struct {
	id string
	// next are the nodes that wait for this one, and waiting counts those that it still waits for.
	next    []*node
	waiting int
}

// dependenciesFirst orders resources for making them. Dependencies outside ids do not count.
func dependenciesFirst(ids []string, dependencies func(id string) []string) graph {
	return newGraph(ids, dependencies, func(dependant, dependency *node) { dependency.precede(dependant) })
}

// dependantsFirst orders resources for deleting them.
func dependantsFirst(ids []string, dependencies func(id string) []string) graph {
	return newGraph(ids, dependencies, (*node).precede)
}

func (n *node) precede(then *node) {
	n.next = append(n.next, then)
	then.waiting++
}

func newGraph(ids []string, dependencies func(string) []string, order func(dependant, dependency *node)) graph {
	g, byID := make(graph, len(ids)), make(map[string]*node, len(ids))
	for i, id := range ids {
		g[i].id, byID[id] = id, &g[i]
	}
	for i, id := range ids {
		for _, dependency := range dependencies(id) {
			if included := byID[dependency]; included != nil {
				order(&g[i], included)
			}
		}
	}
	return g
}

// walk visits each resource in a task of its own, as soon as all those before it have succeeded,
// and returns when no visit is left in flight. Nothing starts once the run is stopped.
func (r *run) walk(t *sim.Task, g graph, visit func(t *sim.Task, id string) (succeeded bool)) {
	var settled sim.Signal
	inFlight := 0
	var begin func(n *node)
	begin = func(n *node) {
		inFlight++
		r.engine.scheduler.Go(func(t *sim.Task) {
			if !r.stopped && visit(t, n.id) {
				for _, next := range n.next {
					if next.waiting--; next.waiting == 0 {
						begin(next)
					}
				}
			}
			if inFlight--; inFlight == 0 {
				settled.Raise()
			}
		})
	}
	for i := range g {
		if g[i].waiting == 0 {
			begin(&g[i])
		}
	}
	t.Await(&settled, func() bool { return inFlight == 0 })
}
