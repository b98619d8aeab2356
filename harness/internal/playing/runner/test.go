package runner

import (
	"github.com/onsi/ginkgo/v2"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenario"
)

// Test runs the scenarios under Ginkgo's own flags, parallel mode and
// report, for "go test" and "ginkgo". Ginkgo has no expected failure, so a known
// gap shows as skipped.
func Test(t ginkgo.GinkgoTestingT, scenarios []*scenario.Definition, perform Perform, describe func(*result.Scenario) string) {
	chosen := scenario.ByID(scenarios)
	specFor = func(definition *scenario.Definition) func(ginkgo.SpecContext) {
		if chosen[definition.ID] == nil {
			return nil
		}
		return func(ctx ginkgo.SpecContext) {
			finished, err := perform(ctx, definition)
			switch {
			case err != nil:
				ginkgo.AbortSuite(err.Error())
			case finished.Fails():
				ginkgo.Fail(describe(&finished))
			case finished.Outcome != result.Match:
				ginkgo.Skip(string(finished.Outcome) + ": " + finished.Reason)
			}
		}
	}
	suite, reporter := ginkgo.GinkgoConfiguration()
	suite.FailOnEmpty, suite.GracePeriod = true, unlimited
	ginkgo.RunSpecs(t, suiteName, suite, reporter)
}
