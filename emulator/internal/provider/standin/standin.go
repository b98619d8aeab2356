package standin

import (
	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/internal/fault"
)

// Dispatcher takes the place of a region's. It refuses nothing and stores nothing.
type Dispatcher struct {
	env    *cloud.Env
	shapes provider.Attributer
}

// New returns a Dispatcher whose attributes have the shapes of the real types'.
func New(env *cloud.Env, shapes provider.Attributer) Dispatcher { return Dispatcher{env, shapes} }

// Create makes up an id.
func (d Dispatcher) Create(r provider.Request) (provider.Resource, error) {
	const randomLength, maxLength = 12, 255
	return provider.Resource{PhysicalID: provider.JoinName(r.StackName, r.LogicalID, d.env.IDs.Text(cloud.UpperAlnum, randomLength), maxLength)}, nil
}

// Read finds nothing, so no name is ever taken.
func (Dispatcher) Read(r provider.Request) (provider.Resource, error) {
	return provider.Resource{}, provider.NotFound(r.Type, r.Identifier)
}

// Update succeeds.
func (Dispatcher) Update(r provider.Request) (provider.Resource, error) { return r.Current, nil }

// Delete succeeds.
func (Dispatcher) Delete(provider.Request) error { return nil }

// List finds nothing.
func (Dispatcher) List(provider.Request) []string { return nil }

// CustomName says that no property fixes an id.
func (Dispatcher) CustomName(provider.Request) string { return "" }

// Attribute has a value for every name.
func (d Dispatcher) Attribute(of provider.Request, name string) (any, bool) {
	if value, known := d.shapes.Attribute(of, name); known {
		return value, true
	}
	return of.LogicalID + "-" + name, true
}

// Schema knows every type, and lets it have any properties.
func (Dispatcher) Schema(typeName string) (*schema.Type, bool) {
	return &schema.Type{Name: typeName, Open: true, Private: true, Updatable: true, Properties: replacing}, true
}

var replacing = map[string]schema.Property{fault.StandInIdentity: {Replacement: schema.Always}}

// Missing takes everything to exist.
func (Dispatcher) Missing(string, string) bool { return false }

// Expect does nothing, since no reference is ever checked.
func (Dispatcher) Expect(provider.Request) {}

// Problems finds none.
func (Dispatcher) Problems(*schema.Type, map[string]any) []schema.Problem { return nil }
