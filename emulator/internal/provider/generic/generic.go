package generic

import (
	"hash/crc32"
	"time"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// Handlers are the generic handlers of one region.
type Handlers struct {
	env    *cloud.Env
	series map[provider.Key]*series
}

// series numbers resources that are versions of one thing. It is forgotten with the last of them.
type series struct{ last, live int }

// origin is all that a resource's values are made from, besides its request. It is kept as the
// resource's Private.
type origin struct {
	// seed decides every random value, so that an update makes the same ones again.
	seed    uint64
	created time.Time
	// stackName and logicalID went into its generated names.
	stackName, logicalID string
	// idTaken is set if the id that its properties suggest already belongs to another resource.
	idTaken bool
	// serial is its number in series, and revision counts its creation and updates.
	series           string
	serial, revision int
	// placeholders are the attributes that were made up for a custom resource.
	placeholders map[string]bool
}

// New returns the handlers of a region.
func New(env *cloud.Env) *Handlers { return &Handlers{env: env, series: map[provider.Key]*series{}} }

// For returns the handler of a type.
func (g *Handlers) For(t *schema.Type) provider.Handler {
	h := handler{Handlers: g, schema: t}
	if t.IsCustom() {
		return custom{h}
	}
	return h
}

// Attribute makes up a value of the right shape for a resource that another handler made. It is
// the same each time.
func (g *Handlers) Attribute(t *schema.Type, of provider.Request, name string) any {
	from := origin{seed: uint64(crc32.ChecksumIEEE([]byte(of.Current.PhysicalID))), revision: 1}
	d := handler{Handlers: g, schema: t}.draft(from, of)
	d.keepIdentity(of.Current)
	if t.Attributes[name].IsList() {
		return d.list(name)
	}
	return d.value(name)
}

// joinSeries returns the next number in a series.
func (g *Handlers) joinSeries(at provider.Key) int {
	if g.series[at] == nil {
		g.series[at] = &series{}
	}
	g.series[at].last++
	g.series[at].live++
	return g.series[at].last
}

func (g *Handlers) leaveSeries(at provider.Key) {
	if g.series[at].live--; g.series[at].live == 0 {
		delete(g.series, at)
	}
}
