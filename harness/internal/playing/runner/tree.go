package runner

import (
	"errors"
	"fmt"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
)

// specFor gives the body of a scenario's spec, or nil to leave it out of the
// tree. It is global because Ginkgo's tree is.
var specFor func(*scenario.Definition) func(ginkgo.SpecContext)

// rankOf is the run's [Config.Rank], or nil.
var rankOf func(*scenario.Definition) int

// Declare adds a scenario to the tree that Ginkgo is building.
func Declare(definition *scenario.Definition, location types.CodeLocation) {
	if specFor == nil {
		panic("run scenarios with harness.Test or harness.Main, not with RunSpecs")
	}
	rank := 0
	if rankOf != nil {
		rank = rankOf(definition)
	}
	if body := specFor(definition); body != nil {
		ginkgo.It(definition.Title, location, ginkgo.Labels(definition.Labels), ginkgo.SpecPriority(rank), body)
	}
}

// Declared builds the tree without running it, and gives its scenarios, vetted.
func Declared() ([]*scenario.Definition, error) {
	var definitions []*scenario.Definition
	locations := map[string]bool{}
	specFor = func(definition *scenario.Definition) func(ginkgo.SpecContext) {
		definitions, locations[definition.Location] = append(definitions, definition), true
		if IsWorker() {
			return nil // the first process has vetted the specs
		}
		return func(ginkgo.SpecContext) {}
	}
	report := ginkgo.PreviewSpecs(suiteName)
	problems := []error{scenario.Vet(definitions)}
	if report.SuiteHasProgrammaticFocus {
		problems = append(problems, errors.New("a container is focused in the code; use --focus instead"))
	}
	for _, spec := range report.SpecReports.WithLeafNodeType(types.NodeTypeIt) {
		switch {
		case !locations[spec.LeafNodeLocation.String()]:
			problems = append(problems, fmt.Errorf("%s: the spec is not a Scenario, so it would have no result", spec.LeafNodeLocation))
		case spec.IsSerial || spec.IsInOrderedContainer || spec.State == types.SpecStatePending:
			problems = append(problems, fmt.Errorf("%s: a scenario cannot be Serial, Ordered or Pending", spec.LeafNodeLocation))
		}
	}
	return definitions, errors.Join(problems...)
}
