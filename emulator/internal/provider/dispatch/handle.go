package dispatch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

// Create makes a resource of any type.
func (d *Dispatcher) Create(r provider.Request) (made provider.Resource, err error) {
	defer d.report(r.Type, &err)
	h := d.handler(&r)
	t := d.described(r.Type)
	if r.Callbacks == 0 {
		if err := d.enforce(d.rules.Check, t, r); err != nil {
			return made, err
		}
	}
	if made, err = h.Create(r); err == nil {
		err = cmp.Or(d.enforce(d.rules.CheckSettings, t, r), d.rules.Made(t, r, made))
	}
	if made.PhysicalID != "" {
		made = d.keep(r, made)
	}
	return made, err
}

// Read returns a resource of any type. Unlike the other calls it draws no request token for an
// error, so that looking does not change the ids that follow.
func (d *Dispatcher) Read(r provider.Request) (found provider.Resource, err error) {
	if h := d.handler(&r); r.Whole {
		found, err = d.inspect(h, r)
	} else {
		found, err = h.Read(r)
	}
	found.Identifier = cmp.Or(found.Identifier, found.PhysicalID)
	return found, err
}

// Update changes a resource of any type. If it fails, it returns the resource as it was.
func (d *Dispatcher) Update(r provider.Request) (updated provider.Resource, err error) {
	defer d.report(r.Type, &err)
	h := d.handler(&r)
	if r.Current.Attributes == nil { // something else made it
		if found, err := h.Read(r); err == nil {
			r = r.About(found)
		}
	}
	t := d.described(r.Type)
	if err := d.enforce(d.rules.Check, t, r); err != nil {
		return r.Current, err
	}
	if updated, err = h.Update(r); err == nil {
		err = d.rules.Made(t, r, updated)
	}
	if err != nil && !errors.Is(err, provider.ErrInProgress) {
		return r.Current, err
	}
	return d.keep(r, updated), err
}

// Delete removes a resource of any type.
func (d *Dispatcher) Delete(r provider.Request) (err error) {
	defer d.report(r.Type, &err)
	h := d.handler(&r)
	t := d.described(r.Type)
	if err := d.rules.CheckDelete(t, r); err != nil {
		return err
	}
	if err = h.Delete(r); err == nil || provider.IsNotFound(err) {
		d.region.Store.Remove(r.Type, r.Identifier)
		d.rules.Deleted(t, r)
	}
	return err
}

// List returns the identifiers of the resources of any type, in order.
func (d *Dispatcher) List(r provider.Request) []string {
	if d.modelled[r.Type] == nil { // its schema need not be read
		return d.region.Store.Identifiers(r.Type)
	}
	h := d.handler(&r)
	return slices.Sorted(slices.Values(h.List(r)))
}

// CustomName returns the identifier that a resource's properties fix, or "".
func (d *Dispatcher) CustomName(r provider.Request) string {
	if namer, named := d.handler(&r).(provider.Namer); named {
		return namer.CustomName(r)
	}
	return ""
}

// Expect takes note of the name that a resource is about to get. Until it exists, a reference to that
// name then fails even if references are not strict, which is what shows up a missing DependsOn.
func (d *Dispatcher) Expect(r provider.Request) {
	if d.region.Strict {
		return
	}
	name := d.CustomName(r)
	if _, exists := d.region.Store.Get(r.Type, name); name != "" && !exists {
		d.region.Store.Remember(r.Type, name)
	}
}

// keep stores what a handler returned, which may have another identifier than it had.
func (d *Dispatcher) keep(r provider.Request, resource provider.Resource) provider.Resource {
	resource.Properties, resource.Modified = r.Properties, d.region.Env.Now()
	resource.Created = cmp.Or(r.Current.Created, resource.Modified)
	resource.StackTags = r.StackTags
	resource = d.region.Store.Put(r.Type, resource)
	if r.Identifier != "" && r.Identifier != resource.Identifier {
		d.region.Store.Remove(r.Type, r.Identifier)
	}
	return resource
}

// unknownType is the handler of a type that was never registered, and so has no resources.
type unknownType struct{ provider.Stored }

func (unknownType) Create(r provider.Request) (provider.Resource, error) {
	return provider.Resource{}, fmt.Errorf("Unrecognized resource types: [%s]", r.Type)
}

func (u unknownType) Update(r provider.Request) (provider.Resource, error) { return u.Read(r) }

func (unknownType) Delete(r provider.Request) error { return provider.NotFound(r.Type, r.Identifier) }

// inspect answers a Read that asks for the whole resource.
func (d *Dispatcher) inspect(h provider.Handler, r provider.Request) (provider.Resource, error) {
	read := h.Read
	if inspector, ok := h.(provider.Inspector); ok {
		read = inspector.Inspect
	}
	found, err := read(r)
	if err == nil {
		found.Properties = d.described(r.Type).WithTags(found.Properties, found.StackTags)
	}
	return found, err
}
