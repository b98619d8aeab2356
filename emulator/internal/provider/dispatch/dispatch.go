package dispatch

import (
	"maps"
	"slices"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider/generic"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider/modelled"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider/rules"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// Dispatcher is the resource types of one region of one account. It is the handler of them all: it
// keeps what each type's own handler does in the region's store, and words its errors as AWS does.
type Dispatcher struct {
	region  *provider.Region
	generic *generic.Handlers
	rules   rules.Enforcer
	// modelled holds the handlers that act on a service, by type name.
	modelled map[string]provider.Handler
}

// New returns the dispatcher of a region, and makes it that region's Handler.
func New(region *provider.Region) *Dispatcher {
	d := &Dispatcher{region: region, generic: generic.New(region.Env), modelled: modelled.Handlers(region.Services)}
	region.Handler = d
	return d
}

// Schema returns the schema of a type that a template may use: a public one, a custom resource, or
// the default version of a registered one.
func (d *Dispatcher) Schema(typeName string) (*schema.Type, bool) {
	if t, usable := d.lookUp(typeName); usable {
		return t, true
	}
	return nil, false
}

// Missing reports whether a reference to a resource of that name must fail.
func (d *Dispatcher) Missing(typeName, name string) bool { return d.region.Missing(typeName, name) }

// lookUp also returns the schema of a type that was deregistered, whose resources can still be deleted.
func (d *Dispatcher) lookUp(typeName string) (t *schema.Type, usable bool) {
	if t, public := schema.Lookup(typeName); public {
		return t, true
	}
	return d.region.Services.Registry.Schema(typeName)
}

// handler returns the handler of a request's type, and fills in what the request leaves to the dispatcher.
func (d *Dispatcher) handler(r *provider.Request) provider.Handler {
	r.Region = d.region
	var held bool
	if r.Current, held = d.region.Store.Get(r.Type, r.Identifier); !held {
		r.Current = provider.Resource{Identifier: r.Identifier, PhysicalID: r.Identifier}
	}
	if h := d.modelled[r.Type]; h != nil {
		return h
	}
	t, _ := d.lookUp(r.Type)
	if t == nil {
		return unknownType{}
	}
	return d.generic.For(t)
}

// Inventory lists the physical id of everything that exists in the region, whether or not a stack
// made it. Every region lists the account's buckets and IAM resources. What is only a setting of
// something else, such as a queue's policy, is not listed.
func (d *Dispatcher) Inventory() []provider.Key {
	types := slices.AppendSeq(d.region.Store.Types(), maps.Keys(d.modelled))
	slices.Sort(types)
	var keys []provider.Key
	for _, typeName := range slices.Compact(types) {
		if modelled.IsSetting(d.modelled[typeName]) {
			continue
		}
		for _, r := range d.region.All(typeName) {
			keys = append(keys, provider.Key{Type: typeName, ID: r.PhysicalID})
		}
	}
	return keys
}

// Serve makes h the handler of a type. It is for a handler that is built on stacks, and so cannot
// be among those of package modelled.
func (d *Dispatcher) Serve(typeName string, h provider.Handler) { d.modelled[typeName] = h }
