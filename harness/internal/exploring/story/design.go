package story

import (
	"slices"
	"strconv"
	"strings"
)

// prefix starts every name, as the policy for recording requires.
const prefix = "parity-%{uid1}"

// design is what a stack is asked to be: its templates, parameter values and tags.
type design struct {
	// resources has those of nested stacks too. Each may refer only to one before it.
	resources []resource
	text, tag int
	// off is the state of the template's one condition.
	off  bool
	gate string
}

type resource struct {
	id string
	// in is the id of the nested stack that has the resource, or empty in the root.
	in string
	// kind is nil for a nested stack.
	kind *kind
	name string
	// source is the edit that gave the resource its value, and of is the resource that it refers to.
	source                                Feature
	of                                    string
	value, metadata                       int
	deletionPolicy                        Feature
	conditional, retainReplaced, rejected bool
	output, export                        bool
}

// next gives a copy to edit, without what held for one move only.
func (d design) next() design {
	d.resources, d.gate = slices.Clone(d.resources), ""
	for i := range d.resources {
		d.resources[i].rejected = false
	}
	return d
}

func (d design) find(id string) *resource {
	if i := slices.IndexFunc(d.resources, func(r resource) bool { return r.id == id }); i >= 0 {
		return &d.resources[i]
	}
	return nil
}

// within lists the resources of one template. A nested stack with none is not there.
func (d design) within(id string) []resource {
	return slices.DeleteFunc(slices.Clone(d.resources), func(r resource) bool {
		return r.in != id || r.kind == nil && len(d.within(r.id)) == 0
	})
}

// isActive reports whether neither the resource nor a stack above it is switched off.
func (d design) isActive(r resource) bool {
	if r.in != "" {
		return d.isActive(*d.find(r.in))
	}
	return !r.conditional || !d.off
}

// things lists what the design makes.
func (d design) things() []thing {
	var things []thing
	for _, r := range d.resources {
		if r.kind != nil && d.isActive(r) {
			things = append(things, thing{r.kind, r.name})
		}
	}
	return things
}

// names gives out names. None is used twice, since SSM wants 30 seconds before that.
type names map[string]int

func (n names) fresh(id string) string {
	n[id]++
	return prefix + "-" + strings.ToLower(id) + strconv.Itoa(n[id])
}

// apply makes an edit, and reports whether it made sense.
func (d *design) apply(e Edit, plain *kind, n names) bool {
	switch e.What {
	case Add:
		return d.add(e, plain, n)
	case AddBucket:
		return d.add(e, bucket, n)
	case AddChild:
		return d.add(e, nil, n)
	case NewValue:
		d.text++
		return d.usesText("")
	case Flip:
		d.off = !d.off
		return d.usesCondition()
	case Tag:
		d.tag++
		return true
	}
	r := d.find(e.ID)
	switch {
	case r == nil:
		return false
	case e.What == Drop:
		d.drop(e.ID)
		return true
	case e.What == MoveLast:
		moved, was := *r, d.resources[len(d.resources)-1].id
		d.resources = append(slices.DeleteFunc(d.resources, func(r resource) bool { return r.id == e.ID }), moved)
		return was != e.ID
	}
	return r.editAny(e) || r.in == "" && r.editInRoot(e) || r.kind != nil && r.editNamed(e, n)
}

func (d *design) add(e Edit, k *kind, n names) bool {
	if parent := d.find(e.Other); d.find(e.ID) != nil || e.Other != "" && (parent == nil || parent.kind != nil) {
		return false
	}
	d.resources = append(d.resources, resource{id: e.ID, in: e.Other, kind: k, name: n.fresh(e.ID), value: 1})
	return true
}

func (d *design) drop(id string) {
	for _, r := range slices.Clone(d.resources) {
		if r.in == id {
			d.drop(r.id)
		}
	}
	d.resources = slices.DeleteFunc(d.resources, func(r resource) bool { return r.id == id })
}

func (r *resource) editAny(e Edit) bool {
	switch e.What {
	case Change:
		r.source, r.value = "", r.value+1
	case Refer, ReferAttribute, UseParameter:
		r.source, r.of = e.What, e.Other
	case Metadata:
		r.metadata++
	default:
		return false
	}
	return true
}

func (r *resource) editInRoot(e Edit) bool {
	switch e.What {
	case Condition:
		r.conditional = !r.conditional
	case Choose:
		r.source = Choose
	case Output:
		r.output = !r.output
	case Export:
		r.export = !r.export
	default:
		return false
	}
	return true
}

func (r *resource) editNamed(e Edit, n names) bool {
	switch e.What {
	case Replace:
		r.name = n.fresh(r.id)
	case Retain, RetainLater:
		if r.deletionPolicy == e.What {
			r.deletionPolicy = ""
		} else {
			r.deletionPolicy = e.What
		}
	case RetainReplaced:
		r.retainReplaced = !r.retainReplaced
	case Reject:
		r.rejected = r.kind == parameter
		return r.rejected
	default:
		return false
	}
	return true
}
