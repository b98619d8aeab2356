package generic

import (
	"cmp"
	"math"
	"strconv"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider/rules"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// handler is the handler of one type.
type handler struct {
	provider.Stored
	*Handlers
	schema *schema.Type
}

func (h handler) Create(want provider.Request) (provider.Resource, error) {
	name := h.CustomName(want)
	if taken(want, name) {
		return provider.Resource{}, provider.AlreadyExists(want.Type, name)
	}
	from := origin{seed: uint64(h.env.IDs.IntN(math.MaxInt)), created: h.env.Now(), revision: 1}
	from.stackName, from.logicalID = want.StackName, want.LogicalID
	if from.series, _ = h.draft(from, want).fromRules(rules.SeriesKey); from.series != "" {
		from.serial = h.joinSeries(provider.Key{Type: want.Type, ID: from.series})
	}
	d := h.draft(from, want)
	// A guessed ARN is no evidence that AWS refuses a second resource of the same name, so the
	// second gets an ARN of its own.
	if name == "" {
		if _, from.idTaken = want.Region.Find(want.Type, d.ref()); from.idTaken {
			d = h.draft(from, want)
		}
	}
	made := provider.Resource{Identifier: d.identifier(), PhysicalID: d.ref(), Attributes: d.attributes(), Private: from}
	if taken(want, made.Identifier) { // a clash of guessed identifiers is no ground for a refusal either
		made.Identifier += "|" + strconv.FormatUint(from.seed, 36)
	}
	return made, nil
}

func (h handler) Update(want provider.Request) (provider.Resource, error) {
	current, err := h.Read(want)
	if err != nil {
		return current, err
	}
	identifier := cmp.Or(h.CustomName(want), current.Identifier)
	if identifier != current.Identifier && taken(want, identifier) {
		return current, provider.AlreadyExists(want.Type, identifier)
	}
	from := current.Private.(origin)
	from.revision++
	want.StackName, want.LogicalID = from.stackName, from.logicalID // whoever updates it, it keeps its names
	d := h.draft(from, want)
	d.keepIdentity(current)
	return provider.Resource{Identifier: identifier, PhysicalID: current.PhysicalID, Attributes: d.attributes(), Private: from}, nil
}

func (h handler) Delete(was provider.Request) error {
	current, err := h.Read(was)
	if from, _ := current.Private.(origin); from.series != "" {
		h.leaveSeries(provider.Key{Type: was.Type, ID: from.series})
	}
	return err
}

// CustomName is the primary identifier, if no part of it is left to chance.
func (h handler) CustomName(want provider.Request) string {
	d := h.draft(origin{}, want)
	if name := d.identifier(); !d.varies {
		return name
	}
	return ""
}

func taken(want provider.Request, identifier string) bool {
	_, held := want.Region.Store.Get(want.Type, identifier)
	return held
}
